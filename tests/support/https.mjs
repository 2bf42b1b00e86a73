import { execFileSync } from "node:child_process";
import fs from "node:fs";
import http from "node:http";
import { createSecureServer } from "node:http2";
import { createServer } from "node:https";
import { connect } from "node:net";
import { closeServer } from "./http.mjs";

// An https server that this world trusts. Call it before the engine starts.
export async function serveHttps(w, handler, { http2 = false } = {}) {
  const [key, cert] = [`${w.top}/key.pem`, `${w.top}/cert.pem`];
  execFileSync("openssl", ["req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-keyout", key, "-out", cert, "-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1,DNS:behind-proxy.test"], { stdio: "pipe" });
  Object.assign(w.env, { SSL_CERT_FILE: cert, GIT_SSL_CAINFO: cert });
  const server = (http2 ? createSecureServer : createServer)({ key: fs.readFileSync(key), cert: fs.readFileSync(cert), allowHTTP1: true }, handler);
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  w.onClose(() => (http2 ? server.close() : closeServer(server)));
  return `https://127.0.0.1:${server.address().port}`;
}

// A proxy through which alone `site`, a server of serveHttps(), is known as https://behind-proxy.test.
// It wants a login. Call it before the engine starts. Resolves to the hosts that it has been asked for.
export async function serveProxy(w, site) {
  const asked = [];
  const server = http.createServer().on("connect", ({ url, headers }, client) => {
    if (headers["proxy-authorization"] !== `Basic ${btoa("owner:secret")}`) {
      client.end('HTTP/1.1 407 Log in\r\nProxy-Authenticate: Basic realm="test"\r\nConnection: close\r\n\r\n');
      return;
    }
    const target = connect(Number(new URL(site).port), "127.0.0.1");
    asked.push(url);
    client.write("HTTP/1.1 200 OK\r\n\r\n");
    for (const [from, to] of [[client, target], [target, client]]) from.on("error", () => to.destroy()).pipe(to);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  w.onClose(() => server.close());
  w.env.HTTPS_PROXY = w.env.http_proxy = `owner:secret@127.0.0.1:${server.address().port}`;
  return asked;
}
