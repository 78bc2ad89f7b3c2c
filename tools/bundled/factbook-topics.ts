// Which fields of a Factbook profile become which sentences, grouped into topics.

/**
 * `[path, wording]`. The path is `Field` or `Field/part`. In the wording, `@` is the place's name
 * and `%` the field's value. A third element picks the part of the value that is wanted.
 */
export type Fact = readonly [path: string, wording: string, pick?: RegExp];

/** The first figure of a series by year. */
const LATEST = /^.*?(?= \+\+|$)/;

export const TOPICS: Record<string, readonly Fact[]> = {
  'capital and government': [
    ['Capital/name', 'The capital of @ is %.'],
    ['Capital', 'Capital of @: %.'],
    ['Country name/conventional long form', 'The official name of @ is %.'],
    ['Country name/former', '@ was formerly known as %.'],
    ['Government type', 'The type of government of @ is %.'],
    ['Dependency status', 'Status of @: %.'],
    ['Suffrage', 'The right to vote in @ starts at %.', /^\d+ years of age.*/],
  ],
  'leaders in 2015': [
    ['Executive branch/chief of state', 'As of 2015, the chief of state of @ was %.'],
    ['Executive branch/head of government', 'As of 2015, the head of government of @ was %.'],
  ],
  'independence and symbols': [
    ['Independence', 'The date of independence of @ is %.'],
    ['National holiday', 'The national holiday of @ is %.'],
    ['National anthem/name', 'The national anthem of @ is %.'],
    ['National symbol(s)', 'National symbols of @: %.'],
  ],
  flag: [['Flag description', 'The flag of @ is described as %.']],
  'location and size': [
    ['Location', 'The location of @ is %.'],
    ['Location/metropolitan France', 'The location of @ is %.'],
    ['Area/total', 'The total area of @ is %.'],
    ['Land boundaries/border countries', '@ has land borders with %.'],
    ['Coastline', 'The length of the coastline of @ is %.'],
  ],
  'climate and terrain': [
    ['Climate', 'The climate of @ is %.'],
    ['Climate/metropolitan France', 'The climate of metropolitan @ is %.'],
    ['Terrain', 'The terrain of @ is %.'],
    ['Terrain/metropolitan France', 'The terrain of metropolitan @ is %.'],
    ['Elevation extremes/highest point', 'The highest point of @ is %.'],
    ['Elevation extremes/lowest point', 'The lowest point of @ is %.'],
  ],
  'resources and hazards': [
    ['Natural resources', 'The natural resources of @ include %.'],
    ['Natural hazards', 'Natural hazards in @ include %.'],
    ['Environment - current issues', 'Environmental issues in @: %.'],
  ],
  'geography notes': [['Geography - note', 'About the geography of @: %.']],
  population: [
    ['Population', 'The population of @ is %.', /^[\d,]+(?: \(.*?\))?/],
    ['Population growth rate', 'The population growth rate of @ is %.'],
    ['Major urban areas - population', 'The largest urban areas of @ are %.'],
    ['Life expectancy at birth/total population', 'Life expectancy at birth in @ is %.'],
    ['Median age/total', 'The median age in @ is %.'],
    ['Literacy/total population', 'The literacy rate in @ is %.'],
  ],
  'languages and religions': [
    ['Languages', 'The languages spoken in @ are %.'],
    ['Religions', 'The religions of @ are %.'],
    ['Ethnic groups', 'The ethnic groups of @ are %.'],
  ],
  economy: [
    ['Exchange rates', 'The currency of @ is %.', /^.*?(?= per US dollar)|US dollar(?= is used)/],
    ['GDP (purchasing power parity)', 'The GDP of @ at purchasing power parity is %.', LATEST],
    ['GDP - per capita (PPP)', 'GDP per capita in @ is %.', LATEST],
    ['GDP - real growth rate', 'The real GDP growth rate of @ is %.', LATEST],
    ['Unemployment rate', 'The unemployment rate in @ is %.', LATEST],
    ['Inflation rate (consumer prices)', 'The inflation rate in @ is %.', LATEST],
  ],
  'industry and farming': [
    ['Industries', 'The main industries of @ are %.'],
    ['Agriculture - products', 'The agricultural products of @ are %.'],
  ],
  trade: [
    ['Exports - commodities', 'The main exports of @ are %.'],
    ['Exports - partners', 'The main export partners of @ are %.'],
    ['Imports - commodities', 'The main imports of @ are %.'],
    ['Imports - partners', 'The main import partners of @ are %.'],
  ],
  history: [['Background', '%']],
};
