#pragma once

#include <string>
#include <vector>

#include "game/ui/input/session.hpp"

namespace gloam::ui {

struct PartyRow {
  enum class Deed : std::uint8_t {
    follow,
    give_item,
    give_oil,
    give_gold,
    mark,
    standing_order,
    order_allies
  };

  Deed deed = Deed::follow;
  std::string text;
  std::string note;
  /// The member to follow.
  int seat = no_seat;
};

/// The companions come first, in the order of their seats.
std::vector<PartyRow> party_rows(const Session& session);

void press_in_party(Session& session, protocol::Key key);

/// Gives the thing to the companion beside the player, or asks which is meant.
void hand_over(Session& session, int slot);

/// Points the cell under the cursor out to the party, or takes the mark away again.
void mark_place(Session& session);

}  // namespace gloam::ui
