# What common programs and libraries need in order to work. A skill that uses one is offered these capabilities with it.
tables:
  # Programs, their capabilities, and where they keep their own login.
  tools:
    - [gh, "network:api.github.com network:github.com env:GH_TOKEN env:GITHUB_TOKEN read:~/.config/gh/ read:./ exec:git", ~/.config/gh]
    - [glab, "network:gitlab.com env:GITLAB_TOKEN read:~/.config/glab-cli/ read:./ exec:git", ~/.config/glab-cli]
    - [git, "read:./"]
    - [uv, "exec:python3"]
    - [npx, "exec:node"]
    - [aws, "network:*.amazonaws.com read:~/.aws/", ~/.aws]
    - [gcloud gsutil bq, "network:*.googleapis.com write:~/.config/gcloud/", ~/.config/gcloud]
    - [az, "network:management.azure.com network:login.microsoftonline.com write:~/.azure/", ~/.azure]
    - [kubectl, "read:~/.kube/", ~/.kube]
    - [helm, "read:./", ~/.kube]
    - [psql pg_dump, "", ~/.pgpass]
    - [vault, "env:VAULT_TOKEN network:$VAULT_ADDR env:VAULT_ADDR", ~/.vault-token]
    - [claude, "network:api.anthropic.com env:ANTHROPIC_API_KEY", ~/.claude/.credentials.json]
    - [ffmpeg soffice libreoffice pandoc convert magick pdftoppm pdftotext pdfimages pdftk qpdf pdflatex xelatex dot, "write:./"]
    - [ffprobe pdfinfo tesseract rg semgrep, "read:./"]

  # A program and the words that make it print a key, and that key's name, by which services.yaml knows whose it is.
  key_commands:
    - [gh auth token, the GitHub token]
    - [gh auth status --show-token, the GitHub token]
    - [gcloud auth print-access-token, the gcloud token]
    - [az account get-access-token, the Azure token]
    - [aws configure export-credentials, the AWS key]
    - [aws configure get aws_secret_access_key, the AWS key]
    - [aws sts get-session-token, the AWS key]
    - [security find-generic-password, a password in the keychain]
    - [security find-internet-password, a password in the keychain]
    - [secret-tool lookup, a password in the keyring]

  # Libraries, by the name that they are imported under. A script that gives one a base URL of its own gets none of this.
  clients:
    - [openai, "network:api.openai.com env:OPENAI_API_KEY"]
    - [anthropic @anthropic-ai/sdk, "network:api.anthropic.com env:ANTHROPIC_API_KEY"]
    - [google.genai google.generativeai @google/genai @google/generative-ai, "network:generativelanguage.googleapis.com env:GEMINI_API_KEY"]
    - [mistralai, "network:api.mistral.ai"]
    - [groq groq-sdk, "network:api.groq.com env:GROQ_API_KEY"]
    - [elevenlabs, "network:api.elevenlabs.io"]
    - [replicate, "network:api.replicate.com env:REPLICATE_API_TOKEN"]
    - [huggingface_hub, "network:huggingface.co network:*.hf.co"]
    - [github @octokit/rest octokit, "network:api.github.com"]
    - [slack_sdk @slack/web-api, "network:slack.com"]
    - [stripe, "network:api.stripe.com"]
    - [notion_client @notionhq/client, "network:api.notion.com"]
    - [googleapiclient googleapis, "network:*.googleapis.com"]
    - [boto3, "network:*.amazonaws.com"]
    - [yfinance, "network:*.yahoo.com"]
    - [pdf2image, "exec:pdftoppm exec:pdfinfo"]
    - [pytesseract, "exec:tesseract"]
    - [playwright, "read:~/.cache/ms-playwright/ write:./"]

  # Programs; the system's files that a run with one of them gets; the programs that they start; those that they only look
  # for; their settings, of which a run has its own; and an option that they need in a sandbox. Such a run may also use more
  # memory and processes.
  large_programs:
    - [soffice libreoffice, "/etc/libreoffice /var/lib/libreoffice /var/spool/libreoffice /etc/fonts /var/cache/fontconfig /etc/papersize", paperconf,
       gpg gpgconf gpgsm, ".config/libreoffice .config/dconf .cache/dconf"]
    - [chromium chromium-browser google-chrome, "/etc/chromium /etc/chromium.d /opt/google/chrome /etc/fonts /var/cache/fontconfig", "",
       xdg-settings, ".config/chromium .config/google-chrome", --no-sandbox]
    - [ffmpeg pdftoppm pdftocairo dot rsvg-convert tesseract, "/etc/fonts /var/cache/fontconfig"]
    - [convert magick montage, "/etc/ImageMagick-6 /etc/ImageMagick-7 /etc/fonts /var/cache/fontconfig"]
    - [pdflatex xelatex lualatex pandoc, "/etc/texmf /var/lib/texmf /etc/fonts /var/cache/fontconfig", kpsewhich xdvipdfmx]
    - [java pdftk, "/etc/java-17-openjdk /etc/java-21-openjdk"]

terms:
  takes-arguments: |
    \b(argparse|sys\.argv|process\.argv|import click|import typer|commander|yargs|(in|out)put_(path|dir|file))\b
  # A project's own tests and builds write in it.
  runs-project: |
    \n[ \t]{0,40}((npm|pnpm|yarn) (test|run)|(cargo|go|make) (test|build)|pytest)[ \n]
  reads-file: |
    \b(open\(|read_(text|bytes|csv|excel)\(|readfile(sync)?\(|readdir(sync)?\(|load_workbook\(|pdfreader\(|os\.walk\(|r?glob\(|iterdir\()
  writes-file: |
    \bopen\([^\n]{0,80}["'][wax]b?["']|\b(write_(text|bytes)|writefile(sync)?|to_(csv|excel)|savefig|extractall|imwrite|mimsave)\(|\.save\(

lists:
  # Every run has these. None of them reaches the network, or runs a language other than the shell's.
  basic_tools: |
    sh bash env [ test true false echo printf cat ls head tail wc sort uniq cut tr tee grep sed find xargs basename dirname
    realpath readlink pwd mkdir rmdir rm cp mv ln touch chmod mktemp stat date sleep seq expr base64 sha256sum uname id whoami
    which timeout
  # What programs leave in /tmp and the home folder for themselves. Nobody misses it when a run ends.
  scratch_paths: |
    .cache .pki .dbus .npm .fontconfig .wget-hsts .config/libreoffice .config/chromium .config/google-chrome .config/matplotlib
    .local/share/pki node-compile-cache __pycache__ lu*.tmp OSL_PIPE_* org.chromium.* .org.chromium.* playwright* hsperfdata_*
    uno_packages .config/dconf openssl.cnf
  # What these start is the skill's doing and not their own. An interpreter is named without its version.
  interpreters: |
    sh bash dash zsh python node tsx ts-node bun deno ruby perl php pwsh
  launchers: |
    sudo doas nohup nice setsid stdbuf time uv poetry pipenv
  # With one of these on its command line, a tool prints its login.
  revealing_words: |
    token --show-token --raw export-credentials print-access-token get-access-token credential get-login-password configure view
  # A reviewer should notice these.
  powerful_programs: |
    sudo doas su ssh scp nc ncat socat docker crontab systemctl launchctl osascript security kubectl aws gcloud az
  # Naming a few files in one of these never stands for the rest.
  guarded_folders: |
    .ssh .aws .gnupg .kube .docker .azure gcloud .openclaw .clawdbot .moltbot .claude .codex .cursor .gemini Library agent
  # Imports from which a package is guessed: those whose package has another name, and then those where it has the same. An
  # import that is in neither list, and not among the popular packages, may be anyone's name on the index.
  python_imports: |
    PIL=pillow bs4=beautifulsoup4 yaml=pyyaml cv2=opencv-python-headless sklearn=scikit-learn skimage=scikit-image
    dateutil=python-dateutil dotenv=python-dotenv docx=python-docx pptx=python-pptx fitz=pymupdf jwt=pyjwt
    Crypto=pycryptodome websocket=websocket-client git=gitpython github=pygithub google.genai=google-genai
    google.generativeai=google-generativeai googleapiclient=google-api-python-client slack_sdk=slack-sdk
    notion_client=notion-client huggingface_hub=huggingface-hub PyPDF2=pypdf2 psycopg2=psycopg2-binary
    frontmatter=python-frontmatter markdown_it=markdown-it-py yt_dlp=yt-dlp
  # These are for a skill's author, or take gigabytes.
  never_guessed: |
    pytest setuptools wheel torch tensorflow keras transformers
  same_name_imports: |
    lxml defusedxml imageio rich tqdm toml tomli pytz pdf2image pytesseract pypdfium2 xlsxwriter xlrd networkx sympy
    statsmodels pyarrow polars duckdb mcp qrcode html2text markdownify markitdown chardet packaging pygments groq stripe
    replicate mistralai elevenlabs
