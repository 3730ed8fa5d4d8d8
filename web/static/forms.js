// Turns forms into the JSON that the server takes.

// A list in `base` gathers every field of its name. Choices hold JSON; only typed text is taken as it is.
export function filledIn(form, base) {
  for (const [name, text] of new FormData(form)) {
    const value = form.elements[name].type === "text" ? text : JSON.parse(text);
    if (Array.isArray(base[name])) base[name].push(value);
    else base[name] = value;
  }
  return base;
}

export function settingsIn({ elements: field }) {
  return {
    players: field.players.value,
    first: field.first.value || null,
    deck: field.deck.value,
    match: field.suits.checked && field.deck.value !== "pictures" ? "identical" : "rank",
    turn_three: field.turn_three.checked,
    one_turn_each: field.one_turn_each.checked,
    one_flip: field.one_flip.checked,
    touch_rule: field.touch_rule.checked,
    clock: field.speed.checked ? Number(field.clock.value) : null,
    study: field.blind.checked ? Number(field.study.value) : null,
    teams: Number(field.teams.value) || null,
    rounds: Number(field.rounds.value),
    tie: field.tie.value,
    sanction: field.sanction.value,
    shortest_reveal: Number(field.shortest_reveal.value),
  };
}
