#include "game/ui/party/party_panel.hpp"

#include "game/rules/party/members.hpp"
#include "game/ui/input/directions.hpp"
#include "game/ui/input/lists.hpp"
#include "game/ui/words/item_names.hpp"
#include "game/ui/words/text.hpp"

namespace gloam::ui {
namespace {

void choose_party_row(Session& session, const PartyRow& row) {
  using Deed = PartyRow::Deed;
  Teamwork& teamwork = session.teamwork;
  if (row.deed == Deed::standing_order) {
    teamwork.order = static_cast<StandingOrder>((content::index(teamwork.order) + 1) %
                                                content::count_of<StandingOrder>);
    return;
  }
  session.close_panel();
  switch (row.deed) {
    case Deed::follow:
      teamwork.follows = row.seat;
      teamwork.ready.reset();
      return;
    case Deed::give_item:
      if (listed_slots(session.view(), Action::orders).empty()) {
        session.interface.notice = Notice::pack_empty;
        return;
      }
      return session.open(Panel::pack);
    case Deed::give_oil:
      return hand_over(session, rules::gift_of_oil);
    case Deed::give_gold:
      return hand_over(session, rules::gift_of_gold);
    case Deed::mark:
      session.interface.cursor = session.view().self().at;
      return session.open(Panel::examining);
    default:
      return session.open(Panel::orders);
  }
}

}  // namespace

std::vector<PartyRow> party_rows(const Session& session) {
  using Deed = PartyRow::Deed;
  constexpr std::array orders{"hold my ground", "fight", "fall back to a companion"};
  std::vector<PartyRow> rows;
  session.world.companions().for_each([&](int seat) {
    rows.push_back(
        {Deed::follow, "Follow " + session.names[seat], "until a fight, or you move", seat});
  });
  rows.insert(rows.end(), {{Deed::give_item, "Hand over an item", "to a companion beside you"},
                           {Deed::give_oil, "Hand over oil", "100 turns of it"},
                           {Deed::give_gold, "Hand over gold", "half of yours"},
                           {Deed::mark, "Mark a place", "move the cursor, then !"},
                           {Deed::standing_order, "When I am late",
                            orders[content::index(session.teamwork.order)]},
                           {Deed::order_allies, "Order allies", "summoned or won over"}});
  return rows;
}

void press_in_party(Session& session, protocol::Key key) {
  const std::vector<PartyRow> rows = party_rows(session);
  const int count = static_cast<int>(rows.size());
  int& row = session.interface.choice;
  const int lettered = slot_of_letter(ascii(key)).value_or(count);
  row = lettered < count ? lettered : moved_in_list(row, count, key).value_or(row);
  if (lettered < count || key == protocol::Key::enter) {
    choose_party_row(session, rows[row]);
  }
}

void hand_over(Session& session, int slot) {
  const rules::View view = session.view();
  rules::Command command{.verb = rules::Verb::give, .target = view.self().at, .slot = slot};
  int beside = 0;
  for (const rules::Companion& companion : view.companions()) {
    if (companion.is_here && steps_between(companion.at, view.self().at) == 1) {
      command.target = companion.at;
      ++beside;
    }
  }
  session.close_panel();
  if (beside > 1) {
    session.interface.pending = command;
    session.open(Panel::direction);
  } else {
    session.act(command);
  }
}

void mark_place(Session& session) {
  Destination& mark = session.teamwork.mark;
  const content::FloorId floor = session.view().floor().id();
  const bool is_same = mark.is_set && mark.floor == floor && mark.cell == session.interface.cursor;
  mark = {floor, !is_same, true, session.interface.cursor};
  if (mark.is_set) {
    session.world.tell(session.world.members_here(), {.kind = rules::EventKind::marked});
  }
  session.close_panel();
}

}  // namespace gloam::ui
