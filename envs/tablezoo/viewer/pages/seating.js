
// The "New game" dialog: a seat or a role for the person, and a policy for each other seat.
function selecting(label, id, options, value) {
  const select = Object.assign(element("select"), { id });
  for (const [name, option] of options) select.add(new Option(name, option));
  select.value = value;
  return holding("label", "row", element("span", label, "fill"), select);
}

const spelled = (name) => name[0].toUpperCase() + name.slice(1).replaceAll("_", " ");

function wish() {
  const [kind, number] = byId("wish").value.split(" ");
  return kind === "role" ? { seat: 0, role: Number(number) } : { seat: Number(number) };
}

// The others are listed in their order round the table from the person.
function nameOthers() {
  const { seat, role } = wish();
  all("#others .row span").forEach((label, index) => {
    const chair = table.chairs[(seat + index + 1) % table.chairs.length];
    const place = index ? `${index + 1} seats after mine` : "The seat after mine";
    label.textContent = role === undefined ? chair : place;
  });
}

function showSeating() {
  const any = table.roles.length ? ", as dealt" : "";
  const wishes = [
    ...table.roles.map((name, role) => [spelled(name), `role ${role}`]),
    ...table.chairs.map((name, seat) => [name + any, `seat ${seat}`]),
  ];
  const mine = table.role === null ? `seat ${table.seat}` : `role ${table.role}`;
  byId("mine").replaceChildren(selecting("I play", "wish", wishes, mine));
  const offered = table.offered.map((name, index) => [name, index]);
  const others = table.chairs.slice(1).map((_, index) => {
    const policy = table.policies[(table.seat + index + 1) % table.chairs.length];
    return selecting("", `other-${index}`, offered, policy);
  });
  byId("others").replaceChildren(...others);
  byId("wish").onchange = nameOthers;
  nameOthers();
  byId("new-dialog").showModal();
}

function deal() {
  const wanted = wish();
  const round = [0, ...all("#others select").map((select) => Number(select.value))];
  const policies = round.map((_, seat) => round.at(seat - wanted.seat));
  byId("new-dialog").close();
  tell("");
  send("deal", { ...wanted, policies });
}

byId("new").onclick = () => table && showSeating();
byId("deal").onclick = deal;
