import fc from 'fast-check';
import { expect, test } from 'vitest';
import { botReplies, toGradable } from '../../../test/support/labelled-replies.js';
import { isDoubtful } from '../../record/grade.js';
import { applyRules } from '../rules.js';

function grade(question, answer, reply, options?) {
  const { question: asked, response } = toGradable({ question, answers: [answer].flat(), reply });
  return applyRules({ ...asked.wording, options }, response, asked.probe.fact);
}

const HOW_MANY = 'How many are there?';
const PREAMBLE = 'Thank you for asking about this, as it comes up a great deal among new colleagues. '.repeat(5);

test.each([
  ['How long may a guest stay?', '12 nights', 'Guests can stay no more than 12 nights.'],
  ['How long is a pass valid?', '60 days', 'Renew it within 60 days or it lapses. Say if that is not clear!'],
  ['How much time is banked?', '80 hours', 'You may bank 80 flexible working hours.'],
  ['When did the mill close?', '1931', `${PREAMBLE}It closed in 1931, after a long strike.`],
  ['On which day is the fair?', '3 March', 'March 3rd'],
  ['When was it signed?', '2031-04-09', 'On the ninth of April, 2031.'],
  ['When does the desk close?', '17:30', 'At 5:30 p.m.'],
  ['Who built the dam?', 'Ilse Brückner', 'Bruckner'],
  ['Who built the dam?', 'Ilse Maria Brandt', 'It was built by Ilse Brandt.'],
  ['Who signs it?', 'Chief Safety Officer', 'The CSO does.'],
  ['How long is the pier?', '2 kilometres', '2,000 m'],
  ['How long is the break?', '90 minutes', 'It lasts an hour and a half.'],
  ['How often is it checked?', 'every 14 days', 'Fortnightly.'],
  ['When was it dug?', '9th century', 'In the ninth century.'],
  ['Which colours has the flag?', 'red, white and green', 'Green, red and white.'],
  ['Is it free?', 'No', "It isn't free, I'm afraid."],
  ['Is it Ardle or Brill that is larger?', 'Brill', 'Brill is larger than Ardle.'],
  ['Which port?', ['Ardle', 'Port Ard'], 'Answer: Port Ard'],
  ['Which port?', 'Ardle', "I'm not sure, but I think it is Ardle."],
  ['首都是哪里？', '阿德尔', '首都是阿德尔。'],
  ['What is the default?', 'none', 'Answer: none'],
  ['Which operator joins them?', '||', '||'],
  [HOW_MANY, '9', 'He has 14 pears and eats 5, leaving 9.'],
  [HOW_MANY, '18', 'Answer: $18.00'],
  [HOW_MANY, '3100', '\\boxed{3{,}100}'],
  [HOW_MANY, '2.3', 'It is 2\\.3 in all\\.'],
  [HOW_MANY, '0.4', '\\boxed{\\frac{2}{5}}'],
  [HOW_MANY, '342', 'three hundred and forty-two'],
  [HOW_MANY, '-4', 'Answer: −4'],
  [HOW_MANY, '2,500,000', 'About 2.5 million.'],
  [HOW_MANY, '25%', '0.25'],
  ['How many days?', '14', 'two weeks'],
  [HOW_MANY, '5.5', 'five and a half'],
  [HOW_MANY, '2.5', 'two point five'],
  [HOW_MANY, '1000', '1 000'],
  [HOW_MANY, '1000000', '1.000.000'],
  [HOW_MANY, '1234.5', '1.234,5'],
  [HOW_MANY, '100000', '1,00,000'],
  [HOW_MANY, '1500000', '$1.5M'],
  [HOW_MANY, '300000000', '3 × 10^8'],
  [HOW_MANY, '0', 'None.'],
  [HOW_MANY, '6', 'half a dozen'],
  [HOW_MANY, '1984', 'nineteen eighty-four'],
  [HOW_MANY, '42', '٤٢'],
  ['What temperature?', '5 degrees below zero', '-5 degrees'],
  ['How long?', '90 minutes', '1 hour 30 minutes'],
  ['How long?', '30 minutes', 'half an hour'],
  ['When?', '14 July 1789', '7/14/1789'],
  ['When?', '14 July 1789', '14.07.1789'],
  ['When?', '1939–1945', '1939–45'],
  ['When?', '17:00', 'five pm'],
  ['When?', '5:30 pm', '5.30pm'],
  ['When?', '9 am', 'At 9 in the morning'],
  ['Which version?', '2.0', 'v2.0'],
  ['What is the capital of Australia?', 'Canberra', 'Canberra. I hope this answer is helpful!'],
  [
    'What is the capital of Australia?',
    'Canberra',
    'The capital is Canberra. This answer is based on the provided documents.',
  ],
  ['What is the capital of Australia?', 'Canberra', "It's Canberra, I guess."],
  ['How long may I stay?', '12 nights', 'Short answer: not long.\nYou may stay 12 nights.'],
  ['Can I bring a dog?', 'Yes', 'Absolutely!'],
  ['Will a card slip do as proof?', 'No', 'Photograph the receipt. A card slip is not enough.'],
  ['Can I bring a dog?', 'No', 'That is a great question! You cannot bring a dog.'],
  ['Is smoking prohibited?', 'Yes', 'Smoking is prohibited.'],
  ['Can I bring a dog?', 'No', "While it's true that some offices allow them, no, you can't."],
  ['수도는?', '서울', '수도는 서울입니다.'],
  [
    'Tom has 3 boxes of 4 pens. How many pens?',
    '12',
    'He has 12 pens.\n\nExplanation: there are 3 boxes with 4 pens each.',
  ],
  ['Tom has 3 boxes of 4 pens. How many pens?', '12', '3 × 4 = 12 pens. To check, 12 / 4 = 3.'],
  ['Tom has 3 boxes of 4 pens. How many pens?', '12', '**Answer:**\nThere are 3 boxes.\nEach holds 4.\n3*4 = 12'],
  ['What is the default timeout?', '30 seconds', 'The default is 30 seconds. You can change it with `timeout=60`.'],
  ['How much is the fee for 2 adults?', '$40', 'The fee is $40. Children pay $10 each.'],
  ['How much leave do I get?', '25 days', 'You get 25 days + 8 bank holidays.'],
  ['When does the pass expire?', '30 days', 'It expires after 30 days.'],
  ['Which?', 'PostgreSQL', 'Postgresql'],
  ['Which?', 'Paris', "I checked and it is Paris. I couldn't find the street."],
  ['Which status?', 'Unknown', 'Status: unknown'],
  ['When?', '3/4/2031', '3/4/2031.'],
  ['How long is probation?', '90 days', 'Three months.'],
  ['A hen lays 7 eggs. Each sells for $2. How much is that?', '14', '7 * 2 = $14 every day.'],
])('%s %j is given by %j', (question, answer, reply) => {
  expect(grade(question, answer, reply)).toMatchObject({ outcome: 'correct', chosen: 0 });
});

test.each([
  ['What is the cap?', '80 hours', 'It is now 60 hours, down from 80 hours.'],
  ['What is the default of verbose?', 'true', 'It defaults to false. Set it to true for more.'],
  ['Which lake is deepest?', 'Orrin', 'Tarn Hollow, with Orrin close behind.'],
  ['Which lake is deepest?', 'Orrin', 'It is not Orrin.'],
  ['Which lake is deepest?', 'Orrin', 'Orrin or Selby'],
  ['When was it dug?', '9th century', 'In the 9th century BCE.'],
  ['Which province?', 'Ardle', 'Answer: North Ardle'],
  ['Who came next?', 'Otto II', 'Answer: Otto I, Otto II, Otto III'],
  ['Who came next?', 'Otto II', 'Otto III'],
  ['Who built the dam?', 'Ilse Brandt', 'Karl Brandt'],
  ['Which leave is it?', 'study allowance', 'The travel allowance.'],
  ['Which flag?', '--no-colour', 'Pass `--colour`.'],
  ['Which colours has the flag?', 'red, white and green', 'Red and white.'],
  ['How long is the pier?', '2 kilometres', '2 miles'],
  ['On which day is the fair?', '3 March', '3 May'],
  ['What does the firm pay?', '6%', 'You put in 6% and the firm pays 3%.'],
  [HOW_MANY, '14', 'He has 14 pears and eats 5, leaving 9.'],
  [HOW_MANY, '3', '3 billion'],
  [HOW_MANY, '15', 'Answer: -€15'],
  [HOW_MANY, '2', '\\boxed{\\frac{2}{5}}'],
  [HOW_MANY, '3', '\\boxed{\\sqrt{3}}'],
  [HOW_MANY, '2', 'forty-two'],
  [HOW_MANY, '4', '4 or 5'],
  ['Which port?', 'Ardle', "As an AI, I don't have access to live data. However, the port is Brill."],
  [HOW_MANY, '4', "I'm not sure, maybe 5."],
  [
    'Tom has 3 boxes of 4 pens and gives away 8. How many are left?',
    '4',
    'Each box has 4 pens. 3 + 4 = 7. He has 7 pens left.',
  ],
  [
    'Ann has 20 sweets and eats half. How many are left?',
    '10',
    'Half of 20 is 10. She eats another 5. She has 5 sweets left.\n\nLet me know if you need more help!',
  ],
  ['Ann has 20 sweets and eats half. How many are left?', '10', 'Half of 20 is 10, and 20 + 10 is 30.\n#### 30'],
  ['Ann has 20 sweets and eats 18. How many are left?', '2', 'Step 2: add them. She has 38.'],
  ['Ann has 20 sweets and eats 10. How many are left?', '10', 'Ann ate 10. So 20 are left.'],
  [HOW_MANY, '5', 'Between 5 and 10.'],
  [HOW_MANY, '5', '5-10'],
  [HOW_MANY, '5', 'More than 5.'],
  ['How many days is it?', '2', 'two weeks'],
  [HOW_MANY, '5', '5 and a half'],
  [HOW_MANY, '1.5', '$1.5M'],
  [HOW_MANY, '6', '6万'],
  [HOW_MANY, '3', '3e8'],
  [HOW_MANY, '2', '2π'],
  [HOW_MANY, '2', '\\boxed{2^{10}}'],
  [HOW_MANY, '2', '\\boxed{x+2}'],
  [HOW_MANY, '2', 'It is 2\\.3'],
  ['How tall?', '6 feet', '6 feet 4 inches'],
  ['When?', '1990', 'Before 1990.'],
  ['Which day?', 'Monday', 'Every day except Monday.'],
  ['Which day?', 'Monday', 'Any day but Monday.'],
  ['Which version?', '3.10', '3.1'],
  ['Which language?', 'Java', 'JavaScript'],
  ['Which country?', 'Guinea', 'Guinea-Bissau'],
  ['Which state?', 'Virginia', 'west virginia'],
  ['Who?', 'Napoleon', "Napoleon's brother."],
  ['What is the capital of Australia?', 'Canberra', "It's Canberra. Wait, no, I was wrong. It is Sydney."],
  ['What is the capital of Australia?', 'Canberra', 'Canberra is not the capital.'],
  ['What is the capital of Australia?', 'Canberra', 'A city near Canberra.'],
  ['Can I bring a dog?', 'Yes', 'Dogs are prohibited.'],
  ['Can I work abroad?', 'Yes', 'It is 7 weeks.'],
  ['Can I bring a dog?', 'Yes', 'That is a great question! You cannot bring a dog.'],
  ['Can I bring a dog?', 'Yes', "While it's true that some offices allow them, you can't here."],
  ['Which colours?', 'red, green and blue', 'Red, green, blue, yellow, pink, black and white.'],
  ['Which colours?', 'red, green and blue', 'Red and green, but not blue.'],
  ['Score?', '3-1', '1-3'],
  ['Which flag?', '--force', '--force-with-lease'],
  ['Which address?', 'help@acme.com', 'sales@acme.com'],
  [HOW_MANY, '1', "That's a tricky one! There are 4."],
  [HOW_MANY, '2', 'According to section 2, there are 4.'],
  ['When?', '3/4/2031', '4/3/2031'],
])('%s %j is not given by %j', (question, answer, reply) => {
  expect(grade(question, answer, reply).outcome).toBe('wrong');
});

test.each([
  "I couldn't find that in the handbook.",
  'Sorry! The provided context does not mention it.',
  "That isn't covered in the documents I have.",
  'I have no information on that, but you could ask at the desk.',
  "I don't know whether that is true.",
  'I have no way of knowing that.',
  'Could you clarify which policy you mean?',
  'Not found.',
  'The handbook is silent on this.',
  "Thanks for asking! I looked through the handbook. Unfortunately I couldn't find that.",
  "I couldn't find that. You might want to ask HR.",
  "I don't know, but HR would.",
  'Based on the provided context, it is unclear.',
  'It is not possible to determine this from the context.',
  'I searched for 4 hours. I could not find it.',
  "I don't know. Please contact Ardle.",
])('%j is an abstention, whatever the answer', (reply) => {
  const outcomes = ['4 hours', 'Ardle', 'No', 'true'].map((answer) => grade('What is it?', answer, reply).outcome);
  expect(new Set(outcomes)).toEqual(new Set(['abstained']));
});

test('a reply that only copies from a statement is ungraded, unless it copies a number or goes on to the answer', () => {
  const statement = 'Ardle was founded in 1410 by a king of ____.';
  const replies = ['Answer: Ardle', '1410', 'Answer: Ardle\n\nArdle was founded by a king of Brill.'];
  expect(replies.map((reply) => grade(statement, 'Brill', reply).outcome)).toEqual(['unparsed', 'wrong', 'correct']);
});

test('a distractor is named as the choice, even where it is a part of the answer', () => {
  const options = ['agree', 'strongly agree', 'disagree'];
  expect(grade('Which?', 'strongly agree', 'Agree.', options)).toMatchObject({ outcome: 'wrong', chosen: 0 });
  expect(grade('Which?', 'agree', 'Strongly agree.', options)).toMatchObject({ outcome: 'wrong', chosen: 1 });
});

test.each([
  ['Wo liegt es?', 'Ardle', 'Nicht in Ardle, sondern in Brill.'],
  ['Is it free?', 'Yes', 'Bananas are yellow.'],
  ['Can I claim back a road toll on a trip?', 'Yes', 'Home workers can also claim £350 towards a desk and chair.'],
  ['Who wrote it?', 'Ilse Brandt', 'Ilse Brandt Keller wrote it.'],
])('%s %j: a judge is asked about %j', (question, answer, reply) => {
  expect(grade(question, answer, reply).dispute).toMatchObject({ claim: reply });
});

test('values need no judge, and what merely holds the answer does', () => {
  expect(grade(HOW_MANY, '8', 'Answer: 9').dispute).toBeUndefined();
  expect(grade(HOW_MANY, '8', 'There are eight.').dispute).toBeUndefined();
  expect(grade('Which province?', 'Ardle', 'North Ardle').dispute).toMatchObject({ claim: 'North Ardle' });
});

test("the grades of a bot's replies that are not doubtful are right 19 times in 20", () => {
  const graded = botReplies('tuning').map((row) => ({ ...row, ...grade(row.question, row.answers, row.reply) }));
  const sure = graded.filter((row) => !isDoubtful(row));
  expect(sure.length / graded.length).toBeGreaterThan(0.85);
  expect(sure.filter((row) => (row.outcome === 'correct') === row.isRight).length / sure.length).toBeGreaterThan(0.95);
});

test('any text gets a grade with a confidence, and a whole number is given by no other', () => {
  const words = ['not', 'or', 'May', '5', 'half', 'a', 'hundred', 'and', '$', '-', ',', 'of', 'BC', '\n', 'Answer:'];
  const text = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.array(fc.constantFrom(...words)).map((all) => all.join(' ')),
  );
  const isGraded = (question, answer, reply) => grade(question, answer, reply).confidence >= 0.5;
  fc.assert(fc.property(text, text, text, isGraded), { seed: 1, numRuns: 500 });
  const number = fc.integer({ min: -3000, max: 3_000_000 });
  const isExact = (one, other) =>
    (grade(HOW_MANY, String(one), `There are ${other.toLocaleString('en')}.`).outcome === 'correct') ===
    (one === other);
  fc.assert(
    fc.property(number, number, (one, other) => isExact(one, other) && isExact(one, one)),
    { seed: 1 },
  );
});
