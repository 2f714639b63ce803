SELECT reason FROM bans WHERE owner = ?1
