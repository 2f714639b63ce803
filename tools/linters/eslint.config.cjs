// The type checker knows Node's globals, so it is the one to find undefined names.
module.exports = [{ files: ["**/*.cjs"], rules: { ...require("@eslint/js").configs.recommended.rules, "no-undef": "off" } }];
