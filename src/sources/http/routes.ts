export const LOOPBACK = /^(?:localhost|127(?:\.\d+){3}|\[::1\])$/;

/** Says whether a secret may be sent to this address: over HTTPS, or without leaving the machine. */
export const isPrivateRoute = ({ protocol, hostname }: URL): boolean =>
  protocol === 'https:' || (protocol === 'http:' && LOOPBACK.test(hostname));
