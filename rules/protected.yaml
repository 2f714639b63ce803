# What a run cannot see or change in the user's project, or among the paths on its command line, unless an approval names
# it. The secret, start-up and instruction files of decoys.yaml count too.
#
# A pattern matches at any depth, whatever the case, and covers all that lies below. A name may hold one `*`, and `**`
# stands for any folders.
lists:
  hidden_paths: |
    .env .env.* *.env .envrc .dev.vars *.pem *.key *.p12 *.pfx *.jks *.keystore *.kdbx *.ppk *.tfstate *.tfstate.backup
    id_rsa* id_dsa* id_ecdsa* id_ed25519* .ssh .gnupg .aws .azure .kube .password-store .docker/config.json
    .netrc _netrc .npmrc .pypirc .pgpass .git-credentials .htpasswd .vault-token .cargo/credentials* .*_history
    credentials.json .credentials.json client_secret*.json service-account*.json service_account*.json auth-profiles.json
    secrets.json secrets.yaml secrets.yml secrets.toml .secrets
    .config/gh .config/gcloud .config/glab-cli .config/op .config/rclone .config/google-chrome .config/chromium .mozilla
    .local/share/keyrings .claude.json .codex/auth.json .gemini/oauth_creds.json
    .openclaw/openclaw.json* .openclaw/credentials .openclaw/agents .openclaw/identity .openclaw/devices
    .clawdbot/clawdbot.json* .clawdbot/credentials .clawdbot/agents
  # These look like the above, and are meant to be read.
  sample_names: |
    .env.example .env.sample .env.template .env.dist example.env sample.env *.pub
  # What git, an agent, an editor or a shell would later run or obey, outside the sandbox.
  read_only_paths: |
    *.git/**/hooks *.git/**/config *.git/**/config.worktree *.git/**/commondir *.git/**/gitdir *.git/**/git-rebase-todo
    .gitconfig .config/git .githooks .husky .pre-commit-config.yaml lefthook.yml .lefthook.yml
    AGENTS.md AGENTS.override.md CLAUDE.md CLAUDE.local.md GEMINI.md .mcp.json .cursorrules .windsurfrules .clinerules
    .agents .claude .codex .cursor .gemini .windsurf .opencode opencode.json .openclaw .clawdbot .clawhub .skillvet skillvet.lock
    .github/copilot-instructions.md .github/instructions .github/prompts .github/agents .github/skills .github/hooks
    .vscode/settings.json .vscode/tasks.json .vscode/mcp.json
    .bashrc .bash_profile .bash_login .bash_aliases .bash_logout .profile .zshrc .zshenv .zprofile .local/bin .config/fish
  # Agents keep projects in these, although they lie below a read-only folder.
  work_folders: |
    .openclaw/workspace* .clawdbot/workspace* .claude/worktrees .codex/worktrees .cursor/worktrees
  # These are read-only only at the top of a project or of an OpenClaw workspace, since elsewhere they are ordinary names.
  workspace_names: |
    SOUL.md TOOLS.md IDENTITY.md USER.md HEARTBEAT.md BOOT.md BOOTSTRAP.md MEMORY.md memory skills hooks
