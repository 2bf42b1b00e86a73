import { Context } from "effect";

export const ToolProgress = Context.Service("@codeworksh/plugin/tool/progress/ToolProgress");
