// English words that head a section of any report, and so do not say what its claims are about.

import { terms } from '../text/words.ts';

/** They tell how a text is arranged. */
export const LAYOUT: ReadonlySet<string> = new Set(
  terms(`summary summarise summarize overview introduction intro conclusion background context key main
  major important notable brief briefing short quick detailed details point finding fact highlight
  takeaway note glance bottom line executive report answer question here below above following follows
  list include table figure section part step chapter appendix general other additional more further
  information provided given based according passage source document text sure certainly few several
  need know tl dr comparison compare compared side versus vs analysis discussion result review guide
  explained explainer breakdown break down recap roundup snapshot profile primer memo abstract purpose
  scope aim objective method methodology final closing thought word verdict essential basic everything
  thing all one two three four five six seven eight nine ten top best good great worth complete
  comprehensive ultimate full deep dive closer look understanding exploring stack up let get way
  mention state say said show found study studies evidence research data number statistics metric
  insight observation faq frequently asked update nutshell wrap overall example typical common possible
  article news story content concise approximately within between head
  potential various different specific related relevant mean matter`),
);

/** They name a side of a subject. "Risks: Heartburn" needs one, and "Risks: The loan is due in May" does not. */
export const ASPECTS: ReadonlySet<string> = new Set(
  terms(`risk challenge issue problem concern limitation caveat drawback downside disadvantage weakness
  threat con pro benefit advantage strength opportunity feature characteristic specification spec
  option alternative choice choose decision right consideration factor cause reason effect impact
  implication consequence outcome performance progress status current today now recent latest far
  future outlook ahead forward next plan trend history historical timeline origin development growth
  tip advice practical recommendation recommended suggestion action instruction practice use usage
  application work function role significance importance definition description type kind category
  cost price pricing financial finance economic business market operation operational strategy strategic
  segment technical safety warning precaution dosage dose requirement responsibility obligation term
  condition rule policy process procedure structure design appearance location visit getting going
  around year annual fiscal quarterly time difference similarity change new achievement milestone
  company people public local global around take make do start started`),
);

/** Whether a word may name what a claim is about. "Part-time" does, though neither half would. */
export function isTelling(word: string): boolean {
  if (/^\p{L}{3,}-\p{L}{3,}$/u.test(word)) return true;
  return terms(word).some((term) => !LAYOUT.has(term) && !ASPECTS.has(term));
}
