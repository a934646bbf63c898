import { execFileSync } from "node:child_process";
import { userInfo } from "node:os";
import type { ImapSettings } from "./imap-types.ts";
import { LOOPBACK } from "./support.ts";

export interface Owner {
  readonly uid: number;
  readonly gid: number;
}

const isRoot = () => userInfo().uid === 0;
const id = (...args: string[]) => execFileSync("id", args, { encoding: "utf8" }).trim();

/** Dovecot refuses to read mail as root. */
export function mailOwner(): Owner {
  return isRoot() ? { uid: Number(id("-u", "nobody")), gid: Number(id("-g", "nobody")) } : userInfo();
}

function withoutRoot(): string {
  const { username } = userInfo();
  return `default_internal_user = ${username}
default_login_user = ${username}
default_internal_group = ${id("-gn")}`;
}

/** A private configuration for Dovecot 2.3. Everything that it names is under `root`. */
export function dovecotConfig(root: string, port: number, owner: Owner, { tls, idle }: ImapSettings): string {
  return `${isRoot() ? "" : withoutRoot()}
base_dir = ${root}/run
state_dir = ${root}/state
log_path = ${root}/log
protocols = imap
listen = ${LOOPBACK}
ssl = ${tls === "none" ? "no" : "yes"}
ssl_cert = <${root}/cert.pem
ssl_key = <${root}/key.pem
disable_plaintext_auth = no
auth_mechanisms = plain login
auth_failure_delay = 0
first_valid_uid = 1
first_valid_gid = 1
mail_location = maildir:${root}/mail
mail_fsync = never
mail_max_userip_connections = 100
default_vsz_limit = 2G
${idle === false ? "imap_capability = IMAP4rev1 SASL-IR LITERAL+ NAMESPACE UNSELECT" : ""}
passdb {
  driver = passwd-file
  args = ${root}/passwd
}
userdb {
  driver = static
  args = uid=${owner.uid} gid=${owner.gid} home=${root}/mail
}
service anvil {
  chroot =
  unix_listener anvil-auth-penalty {
    mode = 0
  }
}
service imap-login {
  chroot =
  inet_listener imap {
    port = ${tls === "implicit" ? 0 : port}
  }
  inet_listener imaps {
    port = ${tls === "implicit" ? port : 0}
  }
}
`;
}
