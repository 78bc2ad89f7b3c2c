/** What a good GPU's adapter reports, with changes. Browser tests send its source into the page. */
export function adapter({ f16 = true, software = false, info = {}, ...limits } = {}) {
  return {
    features: new Set(f16 ? ['shader-f16'] : []),
    info: { description: 'Test GPU', isFallbackAdapter: software, ...info },
    limits: {
      maxStorageBufferBindingSize: 2 ** 31,
      maxBufferSize: 2 ** 31,
      maxComputeWorkgroupStorageSize: 32768,
      maxStorageBuffersPerShaderStage: 10,
      ...limits,
    },
  };
}
