// What the engine sends, as far as the page reads it.

interface Question {
  question: string;
  multiSelect?: boolean;
  options?: { label: string; description?: string }[];
}

interface Prompt {
  id: string;
  kind: "permission" | "question" | "plan";
  heading: string;
  tool: string;
  input: Record<string, any>;
  always: string[];
}

interface Ask {
  id: string;
  plugin: string;
  agentId: string | null;
  question: string;
}

interface Agent {
  id: string;
  name: string;
  label: string | null;
  plugin: string | null;
  repo: string;
  branch: string | null;
  status: "working" | "waiting" | "done";
  group: string;
  outcome: string | null;
  error: string | null;
  trouble: string | null;
  activity: string;
  background: string[];
  pending: Prompt[];
  notes: { plugin: string; text: string }[];
  costText: string;
  updatedAt: number;
  archived: boolean;
}

interface Entry {
  id: number;
  kind: "said" | "reply" | "thinking" | "tool" | "answer" | "notice" | "error" | "result";
  cut: boolean;
  text?: string;
  subagent?: string;
  plugin?: string;
  images?: string[];
  callId?: string;
  tool?: string;
  title?: string;
  subject?: string;
  input?: Record<string, any>;
  state?: string;
  result?: string;
}

interface ChangedFile {
  path: string;
  status: string;
  added: number;
  removed: number;
  note?: string | null;
  hunks?: { header: string; lines: { kind: string; old?: number; new?: number; text: string }[] }[];
}

interface PluginSetting {
  key: string;
  label: string;
  type: "string" | "number" | "boolean";
  required: boolean;
  sensitive: boolean;
  value: string | number | boolean | null;
  secret: string | null;
}

interface InstalledPlugin {
  name: string;
  version: string | null;
  description: string | null;
  origin: string;
  group: string;
  need: "allow" | "problem" | null;
  status: string;
  on: boolean;
  allowed: boolean;
  hasCode: boolean;
  allowedAt: number | null;
  allowLines: string[];
  problems: string[];
  installHint: string | null;
  settings: PluginSetting[];
  skills: string[];
  skillsOff: string[];
  servers: { name: string; status: string }[];
  offIn: string[];
  order: string | null;
  canMoveUp: boolean;
  canMoveDown: boolean;
  getsUpdates: boolean;
  update: { version: string; waiting: boolean; changes: string[] } | null;
}

interface Away {
  on: boolean;
  status: string;
  summary: string | null;
  rules: string[];
  commands: string[];
  suggestions: string[];
}

interface Decision {
  time: number;
  agentId: string;
  agent: string;
  subject: string;
  decision: "allowed" | "answered" | "left";
  rule: string;
}

// One screen.
interface View {
  title: () => string;
  subtitle?: () => string;
  back?: string; // Where Back leads. A view without it is a tab.
  actions?: Node;
  content: HTMLElement;
  footer?: Node;
  update?: () => void; // The state has changed.
  connect?: (signal: AbortSignal) => void; // There is a connection, until the signal.
}

type Child = Node | string | false | null | undefined | Child[];
