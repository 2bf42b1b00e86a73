// Hands each test's result to runner.mjs, as a marked line of JSON. Those that --only leaves out
// have none.
export default async function* reporter(events) {
  for await (const { type, data } of events) {
    if ((type !== "test:pass" && type !== "test:fail") || data.details.type === "suite" || /pattern/.test(data.skip)) continue;
    const error = data.details.error?.cause ?? data.details.error;
    const failure = type === "test:fail" ? String(error?.stack ?? error).slice(0, 20000) : undefined;
    yield `\x1e${JSON.stringify({ name: data.name, milliseconds: data.details.duration_ms, failure, skip: data.skip })}\n`;
  }
}
