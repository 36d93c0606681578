#include "game/engine/uses/use.hpp"

#include "game/engine/run/identity.hpp"
#include "game/engine/uses/playing.hpp"
#include "game/engine/uses/testing_luck.hpp"
#include "game/engine/uses/verifying.hpp"
#include "game/engine/uses/viewing.hpp"

namespace gloam::engine {

protocol::Fields hello() {
  protocol::Fields fields = ui::describe_results();
  std::string modes;
  for (const ui::ModeInfo& mode : ui::mode_infos()) {
    modes += (modes.empty() ? "" : " ") + mode.name;
    fields.set("summary." + mode.name, mode.summary);
    fields.set("ranked." + mode.name, mode.ranked ? 1 : 0);
  }
  fields.set("protocol", protocol::protocol_version);
  fields.set("game", "gloam");
  fields.set("ruleset", ruleset());
  fields.set("version", ui::rules_version());
  fields.set("commit", source_commit());
  fields.set("modes", modes);
  fields.set("uses", "play view verify luck");
  fields.set("events", known_events);
  fields.set("lantern_modes", "descent");
  std::string for_parties;
  for (const std::string& mode : ui::party_modes()) {
    for_parties += (for_parties.empty() ? "" : " ") + mode;
  }
  if (!for_parties.empty()) {
    fields.set("party_modes", for_parties);
  }
  fields.set("features", "panel overlay seek_turn options animation clock spoken click");
  return fields;
}

std::unique_ptr<Use> start_use(const protocol::Fields& start) {
  const protocol::Setup setup = protocol::setup_from(start);
  const std::string use = start.text("use");
  if (use == "play") {
    return std::make_unique<Playing>(setup, start);
  }
  if (use == "view") {
    return std::make_unique<Viewing>(setup, start.number("seekable") != 0);
  }
  if (use == "verify") {
    return std::make_unique<Verifying>(setup);
  }
  if (use == "luck") {
    return std::make_unique<TestingLuck>(setup);
  }
  throw std::invalid_argument("unknown use");
}

}  // namespace gloam::engine
