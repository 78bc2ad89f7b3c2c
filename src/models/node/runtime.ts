// The settings of ONNX Runtime's native library. Import this first, and the library itself late.

import { availableParallelism } from 'node:os';

// The library reports to its maker unless this is set before it starts.
process.env.ORT_DISABLE_TELEMETRY = '1';

/** The runtime's own choice counts the host's cores even in a container that has fewer. */
export const THREADS = Math.min(availableParallelism(), 8);
