packages:
  - packages/*
  - apps/*
  - tools/*
  - examples/*
  - install-tests

allowBuilds:
  esbuild: true
  "@qwen-code/audio-capture": false

# imapflow and mailparser pin neighbouring patch releases. One copy of each keeps the bundle and its memory small.
overrides:
  imapflow>libmime: 5.6.5
  imapflow>@zone-eu/mailsplit: 5.4.31
