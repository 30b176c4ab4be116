const escaped = (text) => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

/** PNML from place `i` to place `o`. A step is `[activity or null, inputs, outputs]`, with a letter for each place. */
export function pnmlOf(...steps) {
  const places = [...new Set(steps.flatMap(([, inputs, outputs]) => [...inputs, ...outputs, 'o']))];
  const marking = '<initialMarking><text>1</text></initialMarking>';
  const parts = [
    ...places.map((place) => `<place id="${place}">${place === 'i' ? marking : ''}</place>`),
    ...steps.flatMap(([label, inputs, outputs], t) => [
      `<transition id="t${t}">${label === null ? '' : `<name><text>${escaped(label)}</text></name>`}</transition>`,
      ...[...inputs].map((place) => `<arc source="${place}" target="t${t}"/>`),
      ...[...outputs].map((place) => `<arc source="t${t}" target="${place}"/>`),
    ]),
    '<finalmarkings><marking><place idref="o"><text>1</text></place></marking></finalmarkings>',
  ];
  return `<pnml><net id="net">${parts.join('\n')}</net></pnml>`;
}

export const ordering = pnmlOf(['Order', 'i', 'p'], ['Approve', 'p', 'q'], ['Pay', 'q', 'r'], ['Ship', 'r', 'o']);

/** Cases 0 to 4 fit `ordering`, 5 to 7 skip a step, 8 and 9 swap two, 10 repeats one and 11 has a foreign one. */
export const orders = [
  ...Array(5).fill(['Order', 'Approve', 'Pay', 'Ship']),
  ...Array(3).fill(['Order', 'Pay', 'Ship']),
  ...Array(2).fill(['Order', 'Approve', 'Ship', 'Pay']),
  ['Order', 'Approve', 'Pay', 'Pay', 'Ship'],
  ['Order', 'Approve', '=Bribe', 'Pay', 'Ship'],
];

export const deadlocking = pnmlOf(['Order', 'i', 'p'], ['Approve', 'p', 'q'], ['Pay', 'p', 'r'], ['Ship', 'qr', 'o']);
