/** Made by scripts/metered-quickjs.ts. */
declare module 'virtual:metered-quickjs' {
  /** Relative to the built code. */
  const address: string;
  export default address;
}

/** Made by scripts/guest-bundle.ts. */
declare module 'virtual:guest' {
  const code: string;
  export default code;
  export const guestExports: string[];
}
