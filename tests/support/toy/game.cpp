// A game with no rules, linked in place of the real one, for testing what surrounds a game.
//
//   a A    animate for 3 or 1,200 frames, each of which shows its number as <N>
//   g c    toggle glyphs=ascii; go on to the next value of colours
//   !      set more options than a host keeps
//   m r    change a scene as a step does; change all of it
//   S Q    leave; end the game

#include "game/ui/game.hpp"

#include <array>
#include <random>

namespace gloam::ui {

struct Session {
  std::string mode;
  protocol::Fields options;
  std::string keys;
  bool is_leaving = false;
};

namespace {

using protocol::Cell;

void scatter(protocol::Screen& screen, std::minstd_rand& random, int count) {
  const auto below = [&](int bound) { return static_cast<int>(random() % bound); };
  const auto [columns, rows] = screen.size();
  for (; count > 0; --count) {
    Cell cell{.ascii = below(3) == 0 ? ' ' : static_cast<char>('!' + below(90))};
    cell.glyph = below(8) == 0 ? u'\u2591' : u'\0';
    cell.style.foreground = static_cast<protocol::Colour>(below(256));
    cell.style.background = static_cast<protocol::Colour>(below(4) == 0 ? below(256) : 0);
    cell.style.bold = below(4) == 0;
    cell.style.reverse = below(8) == 0;
    const int column = below(columns);
    const int row = below(rows);
    for (int length = below(6) == 0 ? below(columns) : 0; length >= 0; --length) {
      screen.put(column + length, row, cell);
    }
  }
  screen.cursor.reset();
  if (below(2) == 0) {
    screen.cursor = {below(columns), below(rows)};
  }
}

// A lantern over shaded floor. Each step changes about 60 cells, in 8 colours.
void draw_lit_floor(protocol::Screen& screen, int steps) {
  static constexpr std::array<protocol::Colour, 8> shades{229, 223, 180, 179, 137, 101, 240, 238};
  for (int row = 3; row < 20; ++row) {
    for (int column = 0; column < 55; ++column) {
      const int across = column - 10 - steps % 35;
      const int square = across * across + (row - 11) * (row - 11);
      const int ring = square < 8 ? 0 : square < 22 ? 1 : square < 42 ? 2 : 3;
      const int shade = 2 * ring + ((7 * column + 13 * row) % 5 < 2 ? 1 : 0);
      screen.put(column, row,
                 square == 0 ? Cell{'@', 0, {.foreground = 231, .bold = true}}
                             : Cell{'.', u'\u00b7', {.foreground = shades.at(shade)}});
    }
  }
}

void change_options(protocol::Fields& options, char key) {
  if (key == 'g' && options.has("glyphs")) {
    options.erase("glyphs");
  } else if (key == 'g') {
    options.set("glyphs", "ascii");
  } else if (key == 'c') {
    const std::string now = options.text("colours");
    options.set("colours", now == "256" ? "16" : now == "16" ? "none" : "256");
  } else if (key == '!') {
    for (int index = 0; index < 20; ++index) {
      options.set("z" + std::to_string(index), std::string(300, 'z'));
    }
  }
}

}  // namespace

protocol::Fields describe_results() { return {}; }

std::vector<ModeInfo> mode_infos() {
  return {{"descent", "All the way down."},
          {"sprint", "A short way down."},
          {"arena", "No way down."},
          {"tutorial", "How to go down.", false}};
}

std::vector<std::string> party_modes() { return {}; }

std::string_view rules_version() { return "toy"; }

Game::Game(const protocol::Setup& setup) : session_(std::make_unique<Session>()) {
  session_->mode = setup.mode;
}
Game::Game(const Game& other) : session_(std::make_unique<Session>(*other.session_)) {}
Game::Game(Game&& other) noexcept = default;
Game& Game::operator=(const Game& other) { return *this = Game(other); }
Game& Game::operator=(Game&& other) noexcept = default;
Game::~Game() = default;

Touch Game::touch(protocol::Size, Viewport, const Extras&,
                  std::optional<protocol::Position>) const {
  return {};
}
protocol::Narration Game::narrate(Heard&, int) const { return {}; }

void Game::apply(const protocol::Event& event) {
  if (event.kind == protocol::EventKind::attach) {
    session_->is_leaving = false;
  } else if (event.kind == protocol::EventKind::options) {
    session_->options = protocol::Fields::decode(event.data);
  } else if (event.kind == protocol::EventKind::key && !session_->is_leaving) {
    const char key = protocol::ascii(event.key());
    session_->keys += key;
    session_->is_leaving = key == 'S';
    change_options(session_->options, key);
  }
}

bool Game::wants_to_leave(int) const { return session_->is_leaving; }
int Game::party_size() const { return 1; }
Wait Game::wait(int) const { return {}; }
bool Game::has_ended() const { return session_->keys.ends_with('Q'); }
int Game::turns() const { return static_cast<int>(session_->keys.size()); }
protocol::Fields Game::options(int) const { return session_->options; }
std::vector<protocol::Fields> Game::take_milestones() { return {}; }
protocol::Bytes32 Game::hash() const { return protocol::digest(session_->keys); }
bool Game::is_in_peril() const { return false; }
int Game::members_dead() const { return 0; }
std::uint64_t Game::rolls_drawn() const { return 0; }
void Game::change_dice(const protocol::Bytes32& /*action_key*/) {}

protocol::Fields Game::status(std::optional<int>) const {
  return {{"turns", std::to_string(turns())}, {"ended", has_ended() ? "1" : "0"}};
}

Ending Game::ending() const {
  return {{{"outcome", "won"}, {"score", "7"}, {"turns", std::to_string(turns())}, {"depth", "1"}},
          "A toy's end.\n"};
}

std::optional<protocol::Screen> Game::last_map() const { return std::nullopt; }

int Game::animation_frames(int) const {
  return session_->keys.ends_with('a') ? 3 : session_->keys.ends_with('A') ? 1200 : 0;
}

void Game::draw(protocol::Screen& screen, Viewport& /*viewport*/, const Extras& extras) const {
  screen.clear();
  const std::string& keys = session_->keys;
  if (keys.ends_with('r')) {
    // The scene is drawn in layers, so that some keys change a little and others nearly all.
    for (std::size_t layer = keys.size() / 4 * 4; layer <= keys.size(); ++layer) {
      std::minstd_rand random(7919 * (layer + 1));
      scatter(screen, random, layer % 4 == 0 ? 900 : 30);
    }
    return;
  }
  int column = screen.write(0, 1, "Toy " + session_->mode + ", Turn " + std::to_string(turns()));
  screen.write(column, 1, has_ended() ? ", over" : extras.frame ? ", moving" : ", settled");
  column = screen.write(0, 2, "Options:");
  for (const auto& [name, value] : session_->options) {
    column = screen.write(screen.write(screen.write(column + 1, 2, name), 2, "="), 2, value);
  }
  column = screen.write(column, 2, ";");
  screen.put(column, 2, {'#', u'\u2591', {.foreground = 130}});
  if (keys.ends_with('m')) {
    draw_lit_floor(screen, turns());
  }
  if (extras.frame) {
    // Each frame's number is on a row of its own, so that it is sent whole.
    screen.write(0, 3 + *extras.frame * 12 / animation_frames(),
                 '<' + std::to_string(*extras.frame) + '>');
  }
}

}  // namespace gloam::ui
