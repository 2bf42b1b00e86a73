// ratchet calls this once when the plugin loads. `api` has only what the permissions allow.
export default function setUp(api) {
  api.on("agent.started", ({ agent }) => api.note(agent.id, "hello"));
}
