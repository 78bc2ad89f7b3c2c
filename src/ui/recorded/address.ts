/** A recording's address is this, and then its name. */
export const ADDRESS = '#/recorded/';
