import type { Context } from "effect";

export interface LocationInfo {
  directory: string;
  space: { id: string; projectId: string; location: string; kind: "primary" | "linked" | "plain"; env: string; status: string };
  project: { id: string; name: string; status: string; vcs?: { type: "git"; store: string } };
}

export interface Location extends LocationInfo {}
export const Location: { Service: Context.Service<Location, Location> };
