#include "daemon/engines/host/engine.hpp"

#include "daemon/base/system/refusal.hpp"
#include "daemon/base/system/text.hpp"
#include "daemon/engines/host/blocking_engine.hpp"
#include "daemon/engines/host/repair_label.hpp"
#include "game/protocol/log/party.hpp"

namespace gloam::daemon {

Engine Engine::load(const Sandbox& sandbox, std::string_view program) {
  Engine engine{.image = std::make_shared<const EngineImage>(program)};
  const auto label = repair_label_of(program);
  engine.hello = BlockingEngine(sandbox, *engine.image).ask({{protocol::RequestKind::hello}}).hello;
  if (engine.hello.number("protocol") > protocol::protocol_version) {
    throw EngineError("the engine speaks protocol " + engine.hello.text("protocol") +
                      ", which needs a later gloam");
  }
  if (!is_ruleset_name(engine.ruleset()) || engine.modes().empty()) {
    throw EngineError("the engine does not name its ruleset and modes");
  }
  forget_repair(engine);
  return label ? as_repair(engine, *label) : engine;
}

std::vector<std::string> Engine::modes() const {
  return protocol::split_words(hello.text("modes"));
}

std::vector<std::string> Engine::party_modes() const {
  std::vector<std::string> names;
  for (const std::string& mode : protocol::split_words(hello.text("party_modes"))) {
    for (int size = 2; size <= protocol::most_seats; ++size) {
      names.push_back(protocol::party_mode(mode, size));
    }
  }
  return names;
}

int Engine::party_size_of(const std::string& mode) const {
  return std::ranges::count(party_modes(), mode) > 0 ? mode.back() - '0' : 1;
}

bool Engine::has_mode(const std::string& mode) const {
  return protocol::lists(hello.text("modes"), mode) || party_size_of(mode) > 1;
}

bool Engine::has_feature(std::string_view feature) const {
  return protocol::lists(hello.text("features"), feature);
}

std::string Engine::choose_mode(std::string_view asked) const {
  if (asked.empty()) {
    return modes().front();
  }
  std::string mode = lower_case(asked);
  if (!protocol::lists(hello.text("modes"), mode)) {
    throw Refusal("there is no mode " + in_quotes(asked) +
                  "; the modes are: " + joined(modes(), ", "));
  }
  return mode;
}

bool is_ruleset_name(std::string_view text) {
  return text.size() == 16 && text.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

}  // namespace gloam::daemon
