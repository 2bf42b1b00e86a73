// Locales of the tests' own, so that none needs to be installed.
import assert from "node:assert/strict";
import fs from "node:fs";
import { build, execute } from "../../support/process.mjs";

// Resolves to the variables of a user with a locale such as "de_DE".
export async function speaking(locale) {
  const [folder, name] = [`${build}/locales`, `${locale}.UTF-8`];
  if (!fs.existsSync(`${folder}/${name}`)) {
    const draft = fs.mkdtempSync(`${folder}-`);
    const result = await execute("localedef", ["--inputfile", locale, "--charmap", "UTF-8", draft]);
    assert.equal(result.code, 0, result.stderr);
    fs.mkdirSync(folder, { recursive: true });

    // Another test may have made it meanwhile.
    await fs.promises.rename(draft, `${folder}/${name}`).catch(() => fs.rmSync(draft, { recursive: true }));
  }
  return { LOCPATH: folder, LC_ALL: name };
}
