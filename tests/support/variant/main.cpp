// The toy engine, with a ruleset and quirks that a test writes into a copy of the program, so that
// one build serves as many.
//
//   c    the key x crashes it            d    it takes the key z for w
//   v    the key y crashes its verifier  m    its only modes are sprint and voyage
//   p    it speaks a later protocol      1 2  its version

#include <algorithm>
#include <cstdlib>

#include "game/engine/uses/use.hpp"
#include "game/protocol/serving/serve.hpp"

namespace {

using namespace gloam;
using protocol::RequestKind;

const volatile char recipe[] = "variant:0000000000000000:--------";

std::string part_of_recipe(std::size_t first, std::size_t count) {
  std::string part(count, ' ');
  for (std::size_t index = 0; index < count; ++index) {
    part[index] = recipe[first + index];
  }
  return part;
}

bool has_quirk(char quirk) { return part_of_recipe(25, 8).find(quirk) != std::string::npos; }

// The toy draws no overlay.
std::string with_overlay_as_notice(const std::string& body) {
  protocol::Fields fields = protocol::Fields::decode(body);
  if (std::string overlay = fields.text("overlay"); !overlay.empty()) {
    std::ranges::replace(overlay, '\n', ' ');
    fields.set("notice", overlay);
  }
  return fields.encode();
}

class Variant : public engine::Use {
 public:
  explicit Variant(const protocol::Fields& start)
      : is_verifying_(start.text("use") == "verify"), toy_(engine::start_use(start)) {}

  protocol::Reply answer(const protocol::Request& request) override {
    if (request.kind == RequestKind::display || request.kind == RequestKind::seek) {
      return toy_->answer({request.kind, with_overlay_as_notice(request.body)});
    }
    protocol::Log events = protocol::decode_events(request.body);
    // The toy knows no forced end, and takes no key from a player who has left.
    if (!events.empty() && events.back().kind == protocol::EventKind::forced_end) {
      events.back() = {.kind = protocol::EventKind::attach};
      events.push_back(protocol::key_event(protocol::key_of('Q')));
    }
    for (protocol::Event& event : events) {
      const char key = event.kind == protocol::EventKind::key ? protocol::ascii(event.key()) : '\0';
      if ((key == 'x' && has_quirk('c')) || (key == 'y' && has_quirk('v') && is_verifying_)) {
        std::abort();
      }
      if (key == 'z' && has_quirk('d')) {
        event = protocol::key_event(protocol::key_of('w'));
      }
    }
    return toy_->answer({request.kind, protocol::encode_events(events)});
  }

 private:
  bool is_verifying_;
  std::unique_ptr<engine::Use> toy_;
};

}  // namespace

int main() {
  protocol::Fields hello = engine::hello();
  hello.set("ruleset", part_of_recipe(8, 16));
  hello.set("uses", "play view verify");
  hello.set("version", has_quirk('1') ? "1.9" : has_quirk('2') ? "1.10" : "toy");
  if (has_quirk('m')) {
    hello.set("modes", "sprint voyage");
  }
  if (has_quirk('p')) {
    hello.set("protocol", protocol::protocol_version + 1);
  }
  return protocol::serve({.hello = hello, .start = [](const protocol::Fields& start) {
                            return std::make_unique<Variant>(start);
                          }});
}
