// The MCP SDK's HTTP server counts on a global that Node 18, which is Debian 12's, lacks.
import { webcrypto } from "node:crypto";

globalThis.crypto ??= webcrypto;
