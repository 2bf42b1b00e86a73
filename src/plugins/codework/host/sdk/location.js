import { Context } from "effect";

export const Location = { Service: Context.Service("@codeworksh/plugin/location/Service") };
