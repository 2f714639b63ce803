# Which hosts belong to whom. The scanner and the sandbox both use this to tell a key that signs in from one that leaks.
tables:
  # A credential whose name holds one of the first words belongs to the registered domains after them.
  services:
    - [aws, amazonaws.com amazon.com api.aws]
    - [github /gh/ gh_ git-credentials, github.com githubusercontent.com githubcopilot.com ghcr.io]
    - [openai, openai.com openrouter.ai azure.com]
    - [anthropic claude, anthropic.com claude.ai claude.com]
    - [gcloud google gemini, google.com googleapis.com googleusercontent.com]
    - [npm, npmjs.org npmjs.com yarnpkg.com]
    - [pypi, pypi.org]
    - [docker, docker.com docker.io]
    - [slack, slack.com]
    - [stripe, stripe.com]
    - [discord, discord.com discordapp.com discord.gg]
    - [telegram, telegram.org]
    - [azure, azure.com microsoft.com microsoftonline.com windows.net]

lists:
  # A URL in one of these names something, such as a schema or an example, and is not fetched.
  naming_domains: |
    w3.org schema.org json-schema.org schemastore.org openxmlformats.org xmlsoap.org purl.org sitemaps.org apache.org
    opensource.org example.com example.org example.net
  # They charge by the call, and clients share one variable among them.
  model_providers: |
    openai.com anthropic.com openrouter.ai elevenlabs.io googleapis.com groq.com mistral.ai deepseek.com x.ai
    together.xyz perplexity.ai
  # Anyone can have a bucket, a server or a hook at or below these.
  rented_hosts: |
    storage.googleapis.com firebasestorage.googleapis.com script.google.com docs.google.com googleusercontent.com
    core.windows.net cloudapp.azure.com servicebus.windows.net hooks.slack.com
  # The same for a host of amazonaws that has one of these labels.
  rented_aws_labels: |
    s3 execute-api compute compute-1 elb sqs sns queue
