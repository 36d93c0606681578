#include "game/ui/input/session.hpp"

#include "game/rules/turns/play.hpp"
#include "game/ui/words/text.hpp"

namespace gloam::ui {

Session::Session(protocol::Setup game_setup, content::Mode mode)
    : setup(std::move(game_setup)), world(mode, setup.seed.world, setup.seed.action) {}

protocol::Bytes32 Session::hash() const {
  core::Hasher hasher;
  world.hash_into(hasher);
  hasher.add(interface, guards_held_keys);
  hasher.add_list(typed);
  hasher.add_list(end_reason);
  return hasher.digest();
}

bool Session::act(const rules::Command& command) {
  interface.refusal = rules::play(world, command);
  if (interface.refusal != rules::Refusal::none) {
    interface.notice = Notice::refused;
  }
  return interface.refusal == rules::Refusal::none;
}

void Session::end(rules::Outcome outcome, std::string_view reason) {
  constexpr std::size_t longest_reason = 60;
  if (!has_begun()) {
    rules::begin(world, static_cast<content::Background>(interface.choice));
  }
  world.fate.outcome = outcome;
  end_reason = printable(reason.substr(0, longest_reason));
}

}  // namespace gloam::ui
