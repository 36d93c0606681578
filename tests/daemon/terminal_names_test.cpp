#include "tests/support/fixtures/terminal_names.hpp"

#include <catch2/catch.hpp>

#include "daemon/engines/host/blocking_engine.hpp"
#include "daemon/engines/host/engine.hpp"
#include "daemon/engines/host/questions.hpp"
#include "daemon/terminal/link.hpp"
#include "tests/support/fixtures/basics.hpp"
#include "tests/support/fixtures/games.hpp"

namespace gloam::daemon {
namespace {

/// What a playing engine writes for a game's first screen, a key and a change of size.
std::string output_under(const std::string& term, const Sandbox& sandbox, const Engine& engine) {
  using protocol::RequestKind;
  BlockingEngine player(sandbox, *engine.image, FileAccess::terminal_descriptions);
  const auto display = [&](const char* columns) {
    const protocol::Fields size{{"columns", columns}, {"rows", "30"}};
    return player.ask({{RequestKind::display, size.encode()}}).output;
  };
  player.ask(start_question(test::practice_setup("moth"),
                            {{"use", "play"}, {"term", safe_terminal_name(term)}}));
  std::string output = display("80");
  const protocol::Log keys{protocol::key_event(protocol::Key::enter)};
  output += player.ask({{RequestKind::events, protocol::encode_events(keys)}}).output;
  return output + display("100");
}

}  // namespace

TEST_CASE("the engine draws a game under every installed terminal name") {
  const Sandbox sandbox({.answer_time = std::chrono::minutes(1)});
  const Engine engine = Engine::load(sandbox, test::contents_of(test::real_engine()));
  for (const std::string& term : test::installed_terminal_names()) {
    CAPTURE(term);
    std::string output;
    CHECK_NOTHROW(output = output_under(term, sandbox, engine));
    CHECK(test::contains(output, "Turn"));
  }
}

}  // namespace gloam::daemon
