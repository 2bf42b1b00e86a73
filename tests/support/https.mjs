import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { createServer } from "node:https";

// An https server that this world trusts. Call it before the engine starts.
export async function serveHttps(w, handler) {
  const [key, cert] = [`${w.top}/key.pem`, `${w.top}/cert.pem`];
  execFileSync("openssl", ["req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", key, "-out", cert, "-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1"], { stdio: "pipe" });
  Object.assign(w.env, { SSL_CERT_FILE: cert, GIT_SSL_CAINFO: cert });
  const server = createServer({ key: fs.readFileSync(key), cert: fs.readFileSync(cert) }, handler);
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  w.onClose(() => server.close().closeAllConnections());
  return `https://127.0.0.1:${server.address().port}`;
}
