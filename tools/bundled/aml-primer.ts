// A short primer on United States anti-money-laundering rules, written for teaching.
// It leaves out the FFIEC manual's guidance on documenting decisions not to file and on continuing
// activity, which has been superseded.

import type { Passage } from '../../src/core/ports.ts';

const SAR = 'FFIEC BSA/AML Manual, Suspicious Activity Reporting';
const CDD = 'FFIEC BSA/AML Manual, Customer Due Diligence';

const ENTRIES: [slug: string, topic: string, rule: string, text: string][] = [
  [
    'ctr',
    'When a currency transaction report is due',
    '31 CFR 1010.311',
    'A bank must file a currency transaction report (CTR) when a cash transaction is more than $10,000. Cash deposits, withdrawals, currency exchanges and other cash payments all count. A cash transaction of exactly $10,000 is not over the threshold. Casinos follow a separate rule.',
  ],
  [
    'ctr-deadline',
    'Deadline for a currency transaction report',
    '31 CFR 1010.306(a)',
    'A bank has 15 days after the day of the cash transaction to file the currency transaction report (CTR). The report goes to FinCEN, the Financial Crimes Enforcement Network. The bank keeps its copy of a CTR for five years, counted from the date of the report.',
  ],
  [
    'aggregation',
    'Adding up cash transactions',
    '31 CFR 1010.313(b)',
    'Several cash transactions on one business day count as a single transaction when the bank knows they are by or for the same person and they add up to more than $10,000. Cash in and cash out are totalled separately. So two cash deposits of $6,000 by one customer on the same day call for a currency transaction report.',
  ],
  [
    'branches',
    'Branches, nights and weekends',
    '31 CFR 1010.313',
    'For cash reporting, all the domestic branches of a bank are one institution, so visiting different branches does not reset the total. A cash deposit left overnight, at the weekend or on a holiday is counted on the next business day.',
  ],
  [
    'structuring',
    'What structuring is',
    '31 CFR 1010.314',
    'Structuring means arranging cash transactions in order to evade a reporting requirement, for example by splitting a large sum into deposits under $10,000. Structuring is illegal whether it involves one bank or several. Trying to structure, or helping someone else to, is also forbidden.',
  ],
  [
    'evasion',
    'Causing a missing or false report',
    '31 U.S.C. 5324(a)',
    'It is an offence to make a bank skip a required cash report or record, if the aim is to evade the reporting rules. It is equally an offence to make the bank file a report that leaves out or misstates an important fact. An attempt counts even when it fails.',
  ],
  [
    'border',
    'Moving money across the border',
    '31 U.S.C. 5324(c)',
    'Taking monetary instruments into or out of the United States has its own report, under section 5316. A person who wants to evade that report may not skip it, falsify it, or split up the import or export of the money.',
  ],
  [
    'penalty',
    'Penalty for structuring',
    '31 U.S.C. 5324(d)',
    'The penalty for structuring is a fine, up to 5 years in prison, or both. In an aggravated case the prison term can reach 10 years and the fine is doubled. A case is aggravated when the person breaks another federal law at the same time, or when it is part of an illegal pattern worth more than $100,000 over 12 months.',
  ],
  [
    'sar',
    'What a suspicious activity report is',
    SAR,
    'A suspicious activity report (SAR) tells the government about activity that may be money laundering, terrorist financing or another financial crime. SARs are the core of reporting under the Bank Secrecy Act (BSA). Regulators accept that no bank can catch every illicit transaction, so examiners mainly judge its process for finding and reporting them.',
  ],
  [
    'sar-thresholds',
    'Dollar thresholds for a suspicious activity report',
    SAR,
    'A bank must file a suspicious activity report (SAR) on a crime involving $5,000 or more if it can identify a suspect. With no suspect, the SAR threshold is $25,000. Abuse by an insider of the bank must be reported whatever the amount.',
  ],
  [
    'sar-grounds',
    'What makes a transaction suspicious',
    SAR,
    'Transactions totalling $5,000 or more need a suspicious activity report (SAR) when the bank has reason to suspect one of three things. The money may be tied to laundering or other crime. The transactions may be designed to get around the Bank Secrecy Act. Or they have no evident lawful purpose or do not fit the customer, and the bank finds no reasonable explanation. Attempted transactions count too.',
  ],
  [
    'sar-deadline',
    'Deadline for a suspicious activity report',
    SAR,
    'A bank must file a suspicious activity report (SAR) within 30 calendar days of first detecting the facts that give grounds for it. When no suspect can be identified, the SAR deadline is 60 days.',
  ],
  [
    'sar-clock',
    'When the SAR clock starts',
    SAR,
    'An automated alert does not by itself start the 30 days for filing a SAR. A house sale, an inheritance or a gift can set off an alert and be perfectly lawful. The clock starts once a review concludes that the activity is suspicious. That review has to be finished in a reasonable time.',
  ],
  [
    'sar-urgent',
    'Urgent cases',
    SAR,
    'When suspicious activity needs immediate attention, the bank must telephone law enforcement at once, usually the local office of the FBI or of IRS Criminal Investigation. It may need to tell its main regulator too. The call does not replace the SAR, which still has to be filed on time.',
  ],
  [
    'sar-filing',
    'How a SAR is filed',
    SAR,
    'Since April 1, 2013, banks have had to file SARs electronically through the BSA E-Filing System run by FinCEN. The system rejects a report with an empty critical field. A bank that lacks the information ticks the box for unknown.',
  ],
  [
    'sar-narrative',
    'The SAR narrative',
    SAR,
    'The narrative is the part of a SAR that explains in words what happened and why it looks suspicious. A bank may attach one CSV file of up to 1 megabyte, such as a list of transactions. The attachment supports the narrative and cannot take its place.',
  ],
  [
    'sar-secrecy',
    'SARs are confidential',
    SAR,
    'A bank may not tell a customer, or anyone else involved in a transaction, that it has filed a suspicious activity report (SAR). The ban covers its directors, officers, employees and agents. Anything that would reveal whether or not a SAR exists is confidential as well.',
  ],
  [
    'sar-subpoena',
    'A subpoena for a SAR',
    '31 CFR 1020.320(e)',
    'A bank that is subpoenaed for a SAR must refuse to hand it over or to say whether one exists. The exception is a request from FinCEN, appropriate law enforcement or a federal banking agency. The bank should tell FinCEN and its own regulator about the subpoena and how it replied.',
  ],
  [
    'sar-sharing',
    'Sharing a SAR inside a banking group',
    SAR,
    'A bank may share a SAR with its head office or controlling company, even one abroad. It may share a SAR with an affiliate only if that affiliate is itself under a SAR regulation. A U.S. bank may not share a SAR with its foreign branches.',
  ],
  [
    'safe-harbor',
    'Safe harbor',
    '31 U.S.C. 5318(g)(3)',
    'The safe harbor protects a bank and its staff from civil liability for reporting suspicious transactions to the authorities. The protection extends to supporting documents. It also covers a SAR that the bank files voluntarily on activity below the dollar thresholds.',
  ],
  [
    'sar-records',
    'Keeping SAR records',
    SAR,
    'A bank must keep a copy of each suspicious activity report (SAR) and its supporting documents for five years after filing. Paper and electronic copies are both acceptable. FinCEN, law enforcement and federal banking agencies can ask for the documents without a subpoena.',
  ],
  [
    'board',
    'Telling the board',
    SAR,
    'A bank has to inform its board of directors, or a board committee, that SARs were filed. No format is prescribed. Summaries or tables will do, and the directors need not see the reports themselves.',
  ],
  [
    'underlying-crime',
    'Banks report and police investigate',
    SAR,
    'A bank does not have to prove or investigate the crime behind suspicious activity before filing a SAR. Finding out whether a crime took place is the job of law enforcement. The bank describes what it saw as well as it can.',
  ],
  [
    'monitoring',
    'The five parts of a monitoring system',
    SAR,
    'A system for monitoring suspicious activity has five parts: spotting unusual activity, managing the alerts, deciding whether to file a SAR, completing and filing the SAR, and following activity that continues. A large bank may give each part its own department. In a small bank a few people may do all five.',
  ],
  [
    'surveillance',
    'Manual and automated monitoring',
    SAR,
    'In manual monitoring, staff read regular reports, such as lists of large cash or wire transactions. Automated monitoring uses software, which either applies fixed rules or learns what is normal for a customer and its peers. A filter that only catches cash above $10,000 will miss structuring, which stays just under that line. Filters should be tested regularly and validated independently.',
  ],
  [
    'records-3000',
    'Records of transfers and monetary instruments',
    SAR,
    'Banks must keep records of funds transfers of $3,000 or more. They also record cash sales of monetary instruments, such as money orders and cashier’s checks, from $3,000 to $10,000. Reviewing those sales over 30, 60 or 90 days can expose structuring, for instance through repeated buyers or consecutive serial numbers.',
  ],
  [
    'inquiries',
    'Law enforcement inquiries',
    SAR,
    'Receiving a grand jury subpoena or another law enforcement inquiry does not automatically require a SAR. It should prompt the bank to review the account and decide on everything it knows. A SAR filed afterwards should stick to the suspicious facts and not mention the subpoena.',
  ],
  [
    'nsl',
    'National Security Letters',
    '12 U.S.C. 3414(a)',
    'A National Security Letter (NSL) is a written demand for records, used by the FBI and other federal authorities in terrorism and counterintelligence cases. A bank may not reveal that it has received an NSL. It should not mention the letter even in a SAR.',
  ],
  [
    'cdd',
    'Customer due diligence',
    CDD,
    'Customer due diligence (CDD) is how a bank learns who its customers are and what they use their accounts for. The bank builds a risk profile of each customer and then monitors the relationship against it. The CDD rule from FinCEN took effect on July 11, 2016, and banks had to comply by May 11, 2018.',
  ],
  [
    'risk-profile',
    'The customer risk profile',
    CDD,
    'A customer risk profile is the bank’s view of how likely a customer is to be involved in money laundering or terrorist financing. It weighs the products used, the type of customer and the places where the customer does business. No set of risk categories is mandatory, and no single sign settles the rating.',
  ],
  [
    'beneficial-owner',
    'Beneficial ownership',
    CDD,
    'When a customer is a company, the bank must collect information on the beneficial owners behind it. The ownership threshold for a beneficial owner is 25 percent. That threshold is the same for low-risk and high-risk customers. Some customers, including certain trusts, are outside the rule.',
  ],
  [
    'edd',
    'Enhanced due diligence',
    CDD,
    'Enhanced due diligence (EDD) is the extra information a bank gathers on higher-risk customers. It can include the source of their funds and wealth, their line of business and their financial statements. Private banking, foreign correspondent accounts, politically exposed persons and money services businesses may call for it.',
  ],
  [
    'updating',
    'Keeping customer information current',
    CDD,
    'The CDD rule does not make a bank refresh customer information on a fixed schedule. Updates are driven by events. When monitoring shows an important change, such as new owners or activity that no longer fits the profile, the bank should update its records and reconsider the risk rating.',
  ],
];

export const AML_PRIMER: Passage[] = ENTRIES.map(([slug, topic, rule, text]) => ({
  id: `aml/${slug}`,
  title: `${topic} (${rule.startsWith('FFIEC') ? 'FFIEC BSA/AML Manual' : rule})`,
  text,
  source: `Teaching material, not legal advice. Based on ${rule}`,
}));
