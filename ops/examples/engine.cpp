// A whole engine in one file, to start your own from. docs/contributors/engines.md explains it.
//
//   g++ -std=c++20 -O2 -static -o delve engine.cpp
//
// In Delve, each floor has more gold and more danger than the last. Go on, or go home with it.

#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace {

using Fields = std::map<std::string, std::string>;

// The game. It depends on nothing but its seed and its events.

struct Event {
  enum Kind { key = 1, forced_end = 3 };

  int kind = 0;
  std::uint64_t value = 0;
};

struct Game {
  static constexpr int floors = 10;

  void apply(const Event& event) {
    ++events;
    if (!outcome.empty()) {
      return;
    }
    if (event.kind == Event::forced_end) {
      end("ended", "ran out of time");
    } else if (event.kind == Event::key) {
      ++keys;
      if (event.value == ' ') {
        descend();
      } else if (event.value == 'h') {
        end("quit", "went home");
      }
    }
  }

  // Each floor uses a byte of the secret key that no other does, so no roll gives the next away.
  void descend() {
    const int roll =
        std::stoi(action_key.substr(2 * static_cast<std::size_t>(depth), 2), nullptr, 16);
    if (roll < 10 * depth++) {
      gold = 0;
      end("died", "fell down a shaft");
      return;
    }
    gold += 10 * depth;
    if (depth == floors) {
      end("won", "reached the bottom");
    }
  }

  void end(const char* how, const char* why) {
    outcome = how;
    cause = why;
  }

  std::string line() const {
    return "Floor " + std::to_string(depth) + ", " + std::to_string(gold) + " gold. " +
           (outcome.empty() ? "Space: go deeper. h: go home. S: save." : "You " + cause + '.');
  }

  Fields figures() const {
    return {{"turns", std::to_string(depth)},
            {"keys", std::to_string(keys)},
            {"depth", std::to_string(depth)},
            {"score", std::to_string(gold)}};
  }

  std::string action_key;
  int events = 0;
  int keys = 0;
  int depth = 0;
  int gold = 0;
  std::string outcome;
  std::string cause;
};

// The protocol's encoding.

std::string number(std::uint64_t value) {
  std::string bytes;
  for (; value >= 0x80; value >>= 7) {
    bytes += static_cast<char>(value | 0x80);
  }
  return bytes + static_cast<char>(value);
}

std::string text(const std::string& bytes) { return number(bytes.size()) + bytes; }

std::string encoded(const Fields& fields) {
  std::string bytes;
  for (const auto& [name, value] : fields) {
    bytes += text(name) + text(value);
  }
  return bytes;
}

struct Reader {
  bool has_more() const { return place < bytes.size(); }
  int byte() { return static_cast<unsigned char>(bytes.at(place++)); }

  std::uint64_t number() {
    const int first = byte();
    return first < 0x80 ? first : (first & 0x7f) | number() << 7;
  }

  std::string text() {
    const std::size_t length = number();
    place += length;
    return bytes.substr(place - length, length);
  }

  Fields fields() {
    Fields fields;
    while (has_more()) {
      const std::string name = text();
      fields[name] = text();
    }
    return fields;
  }

  Event event() {
    const int tag = byte();
    number();  // This is the delay, which must not affect the rules.
    const Event event{tag & 0x7f, number()};
    if (tag >= 0x80) {
      text();
    }
    return event;
  }

  std::string bytes;
  std::size_t place = 0;
};

// The answers to the host's requests.

class Engine {
 public:
  std::string answer(Reader request) {
    const int kind = request.byte();
    if (kind == hello) {
      // Give the ruleset a new name whenever the same keys would make another game.
      return section(hello_section,
                     encoded({{"protocol", "1"},
                              {"game", "delve"},
                              {"version", "1"},
                              {"ruleset", "de17e00000000001"},
                              {"modes", "delve"},
                              {"summary.delve", "Ten floors, and the nerve to go on."},
                              {"uses", "play view verify"},
                              {"events", "key attach forced_end"}}));
    }
    if (kind == start) {
      Fields fields = request.fields();
      use_ = fields["use"];
      game_.action_key = fields["action_key"];
      shown_ = game_;
      return "";
    }
    std::string reply;
    if (kind == seek) {
      seek_to(request.fields());
    } else if (kind != display) {
      reply = apply_events(request, kind != history);
    }
    Fields status = shown_.figures();
    status.insert({{"events", std::to_string(shown_.events)},
                   {"place", "the shaft"},
                   {"ended", shown_.outcome.empty() ? "0" : "1"}});
    return reply + section(status_section, encoded(status)) + (kind == history ? "" : picture());
  }

 private:
  enum Request { hello = 1, start, history, events, display, seek };
  enum Section { hello_section = 1, output, cells, status_section, ending = 7, leave = 9 };

  static std::string section(Section kind, const std::string& contents) {
    return static_cast<char>(kind) + text(contents);
  }

  std::string apply_events(Reader& request, bool is_live) {
    const bool was_over = !game_.outcome.empty();
    while (request.has_more()) {
      log_.push_back(request.event());
      game_.apply(log_.back());
    }
    shown_ = game_;
    if (use_ == "view" || was_over) {
      return "";
    }
    if (game_.outcome.empty()) {
      const bool saves =
          is_live && !log_.empty() && log_.back().kind == Event::key && log_.back().value == 'S';
      return saves ? section(leave, "1") : "";
    }
    Fields result = game_.figures();
    result.insert({{"outcome", game_.outcome}, {"cause", game_.cause}});
    return section(ending, text(encoded(result)) + text(game_.line() + '\n'));
  }

  void seek_to(const Fields& goal) {
    const auto wanted = goal.find("events");
    const std::size_t count = wanted == goal.end() ? log_.size() : std::stoul(wanted->second);
    shown_ = {.action_key = game_.action_key};
    for (std::size_t index = 0; index < std::min(count, log_.size()); ++index) {
      shown_.apply(log_[index]);
    }
  }

  std::string picture() const {
    constexpr std::size_t columns = 80;
    std::string line = shown_.line() + (shown_.outcome.empty() ? "" : " Press Enter.");
    if (use_ == "play") {
      return section(output, "\033[2J\033[3;1H" + line);
    }
    line.resize(columns, ' ');
    // The size, no cursor, and one run of cells on the third row.
    std::string screen =
        number(columns) + number(24) + number(0) + number(2 * columns) + number(columns);
    for (const char letter : line) {
      screen += std::string{letter, 0, 7, 0, 0};  // It has no glyph, and is plain grey on black.
    }
    return section(cells, screen);
  }

  std::string use_;
  std::vector<Event> log_;
  Game game_;
  /// A viewer may show an earlier point than the last.
  Game shown_;
};

// The socket to the host.

bool receive(std::string& bytes, std::size_t length) {
  bytes.resize(length);
  for (std::size_t done = 0; done < length;) {
    const ssize_t count = read(0, &bytes[done], length - done);
    if (count <= 0) {
      return false;
    }
    done += count;
  }
  return true;
}

bool receive_frame(std::string& payload) {
  std::size_t length = 0;
  if (!receive(payload, 4)) {
    return false;
  }
  for (int place = 3; place >= 0; --place) {
    length = length << 8 | static_cast<unsigned char>(payload[place]);
  }
  return receive(payload, length);
}

bool send_frame(const std::string& payload) {
  std::string frame;
  for (int place = 0; place < 4; ++place) {
    frame += static_cast<char>(payload.size() >> 8 * place);
  }
  frame += payload;
  return write(0, frame.data(), frame.size()) == std::ssize(frame);
}

}  // namespace

int main() {
  Engine engine;
  for (std::string request; receive_frame(request) && send_frame(engine.answer({request}));) {
  }
}
