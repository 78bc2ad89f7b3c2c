// What the headers and cells of a table that a model wrote are taken to mean. English only.

export const SOURCE_COLUMN =
  /^(?:sources?|references?|refs?\.?|citations?|links?|cited in)(?:\(s\))?$/i;
/** Such a header says nothing of the values under it. */
export const PLAIN_HEADER =
  /^(?:values?|details?|descriptions?|figures?|data|information|info|answers?|results?|facts?|findings?|notes?|comments?|summary|claims?|statements?|items?|metrics?|measures?|features?|aspects?|attributes?|propert(?:y|ies)|category|topic|name)$/i;
/** The cells under such a header say whom or when the rest of their row holds for. */
export const NARROWING_HEADER =
  /^(?:(?:age |patient )?group|patients?|who|for|age|sex|(?:fiscal )?year|quarter|month|period|region|segment|plan|tier|route|form|scenario|condition|variant)$/i;
export const NO_VALUE =
  /^(?:[-–—?…]*|n\/?a|not (?:stated|given|specified|reported|mentioned))\.?$/i;
