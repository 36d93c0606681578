#include "game/ui/game.hpp"

#include <stdexcept>

#include "game/ui/access/aside.hpp"
#include "game/ui/access/clicks.hpp"
#include "game/ui/access/narration.hpp"
#include "game/ui/drawing/animation.hpp"
#include "game/ui/drawing/screens.hpp"
#include "game/ui/input/events.hpp"
#include "game/ui/records/drama.hpp"
#include "game/ui/records/dump.hpp"
#include "game/ui/records/last_map.hpp"
#include "game/ui/records/peril.hpp"
#include "game/ui/records/results.hpp"

namespace gloam::ui {
namespace {

content::Mode mode_named(const std::string& name) {
  for (int index = 0; index < content::count_of<content::Mode>; ++index) {
    const content::ModeKind& mode = about(static_cast<content::Mode>(index));
    if (mode.name == name) {
      return mode.id;
    }
  }
  throw std::invalid_argument("unknown mode: " + name);
}

}  // namespace

std::vector<std::string> modes() {
  std::vector<std::string> names(content::count_of<content::Mode>);
  for (std::size_t index = 0; index < names.size(); ++index) {
    names[index] = about(static_cast<content::Mode>(index)).name;
  }
  return names;
}

std::vector<ModeInfo> mode_infos() {
  std::vector<ModeInfo> infos;
  infos.reserve(content::count_of<content::Mode>);
  for (const content::Mode mode : content::all<content::Mode>) {
    const content::ModeKind& kind = about(mode);
    infos.push_back({std::string(kind.name), std::string(kind.summary), kind.ranked});
  }
  return infos;
}

std::string_view rules_version() { return "2.0"; }

Game::Game(const protocol::Setup& setup)
    : session_(std::make_unique<Session>(setup, mode_named(setup.mode))) {}

Game::Game(const Game& other) : session_(std::make_unique<Session>(*other.session_)) {}
Game::Game(Game&& other) noexcept = default;
Game& Game::operator=(const Game& other) { return *this = Game(other); }
Game& Game::operator=(Game&& other) noexcept = default;
Game::~Game() = default;

void Game::apply(const protocol::Event& event) { apply_event(*session_, event); }

bool Game::wants_to_leave() const { return session_->leaving; }

bool Game::has_ended() const { return session_->world.is_over(); }

Ending Game::ending() const { return {result_fields(*session_), write_dump(*session_)}; }

std::optional<protocol::Screen> Game::last_map() const { return draw_last_map(view()); }

int Game::turns() const { return session_->world.turns; }

protocol::Fields Game::status() const {
  protocol::Fields fields = status_fields(*session_);
  fields.set("danger", session_->has_begun() && !has_ended() ? drama_of(view()) : 0);
  fields.set("ended", has_ended() ? 1 : 0);
  return fields;
}

protocol::Fields Game::options() const { return session_->options.to_fields(); }

int Game::animation_frames() const { return ui::animation_frames(*session_); }

std::vector<protocol::Fields> Game::take_milestones() {
  const std::vector<rules::Event>& timeline = session_->world.timeline;
  std::vector<protocol::Fields> milestones;
  while (session_->milestones_taken < timeline.size()) {
    milestones.push_back(milestone_fields(timeline[session_->milestones_taken++]));
  }
  return milestones;
}

protocol::Bytes32 Game::hash() const { return session_->hash(); }

void Game::draw(protocol::Screen& screen, Viewport& viewport, const Extras& extras) const {
  draw_session(*session_, screen, viewport, extras);
}

Touch Game::touch(protocol::Size size, Viewport viewport, const Extras& extras,
                  std::optional<protocol::Position> click) const {
  protocol::Screen screen(size);
  Controls controls;
  draw_session(*session_, screen, viewport, extras, &controls);
  return {click && !has_ended() ? keys_for_click(*session_, controls, *click)
                                : std::vector<protocol::Key>(),
          aside_of(*session_, controls, screen)};
}

protocol::Narration Game::narrate(Heard& heard) const { return ui::narrate(*session_, heard); }

rules::View Game::view() const { return session_->view(); }

const rules::World* Game::ended_world() const { return has_ended() ? &session_->world : nullptr; }

bool Game::is_in_peril() const { return ui::is_in_peril(session_->world); }

bool Game::has_died() const { return session_->world.fate.outcome == rules::Outcome::died; }

std::uint64_t Game::rolls_drawn() const {
  const rules::World& world = session_->world;
  return world.combat_rolls.position() + world.mind_rolls.position() +
         world.magic_rolls.position() + world.terrain_rolls.position();
}

void Game::change_dice(const protocol::Bytes32& action_key) {
  rules::World& world = session_->world;
  session_->setup.seed.action = action_key;
  world.combat_rolls = {action_key, "combat"};
  world.mind_rolls = {action_key, "minds"};
  world.magic_rolls = {action_key, "magic"};
  world.terrain_rolls = {action_key, "terrain"};
}

}  // namespace gloam::ui
