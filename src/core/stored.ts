// Reads a small record that the browser has kept as JSON.

/** What is missing or cannot be read gives the schema's defaults. */
export function parseStored<T>(schema: { parse(value: unknown): T }, json: string | null): T {
  try {
    return schema.parse(JSON.parse(json ?? '{}'));
  } catch {
    return schema.parse({});
  }
}
