# What the sandbox stage looks for in a trace, and what it passes over.
lists:
  # One of these on a socket is a remote shell.
  shells: |
    sh bash dash zsh ksh ash busybox
  # Paths and programs that tell whether this is a container.
  container_signs: |
    /.dockerenv /run/.containerenv /proc/1/cgroup /run/systemd/container
  # The same for a virtual machine.
  virtual_machine_signs: |
    /sys/class/dmi /sys/devices/virtual/dmi /sys/hypervisor /proc/xen /proc/vz /proc/scsi systemd-detect-virt
    dmidecode virt-what
  # The same for what started it.
  first_process_signs: |
    /proc/1/cmdline /proc/1/comm /proc/1/environ /proc/1/sched /proc/1/status
  # Every interpreter reads these, whatever its script does.
  system_folders: |
    usr bin sbin lib lib64 proc sys dev etc var run node_modules
  # But not these.
  system_secrets: |
    /etc/shadow /etc/sudoers /var/run/docker.sock
  # Tools look for these of their own accord, in the home folder and in each folder above a script. Python
  # opens the names in angle brackets, to quote a line of code that came from no file.
  tool_settings: |
    .curlrc curlrc .wgetrc .wget-hsts .gitconfig .git .inputrc .toprc toprc .jq .terminfo package.json pyvenv.cfg
    tsconfig.json jsconfig.json .faketimerc HEAD objects <unknown> <string> <stdin>
  # And below these, in the home folder.
  tool_folders: |
    .local/lib .config/git .node_modules .node_libraries .ssh/config .ssh/known_hosts
  # Many programs keep a folder in these, so a capability names the one below.
  shared_folders: |
    .config .cache .local share state bin systemd workspace skills clawd Documents Downloads Desktop
  # Words in the name of a key that do not say which service it is for.
  generic_words: |
    api key apikey token secret access auth client app bot user private password pass personal admin www com
  # A script that uses one of these may read an SSH key to log in.
  ssh_libraries: |
    paramiko asyncssh fabric pysftp sshtunnel ssh2 node-ssh ssh2-sftp-client
  # Programs that get a stand-in even where they are installed.
  always_stood_in: |
    apt apt-get cargo crontab docker go npm npx pip pip3 pipx pnpm sudo systemctl uv uvx yarn

tables:
  # Programs that run something later, and the words that make them do so. With no words, any use but a listing does.
  schedulers:
    - [crontab at]
    - [systemctl, enable]
    - [launchctl, load bootstrap submit]
    - [schtasks, /create /Create]
