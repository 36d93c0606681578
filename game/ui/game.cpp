#include "game/ui/game.hpp"

#include <stdexcept>

#include "game/ui/drawing/screens.hpp"
#include "game/ui/input/events.hpp"
#include "game/ui/records/drama.hpp"
#include "game/ui/records/dump.hpp"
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
  for (const std::string& name : modes()) {
    const std::size_t floors = about(mode_named(name)).places.size();
    infos.push_back({name, "A short game of " + std::to_string(floors) + " floors.", true});
  }
  return infos;
}

std::string_view rules_version() { return "0.1"; }

Game::Game(const protocol::Setup& setup)
    : session_(std::make_unique<Session>(setup, mode_named(setup.mode))) {}

Game::Game(const Game& other) : session_(std::make_unique<Session>(*other.session_)) {}
Game::Game(Game&& other) noexcept = default;
Game& Game::operator=(const Game& other) { return *this = Game(other); }
Game& Game::operator=(Game&& other) noexcept = default;
Game::~Game() = default;

void Game::apply(const protocol::Event& event) {
  if (event.kind == protocol::EventKind::options && !has_ended()) {
    session_->guards_held_keys = true;  // what the event leaves out has its default
  }
  apply_event(*session_, event);
}

bool Game::wants_to_leave() const { return session_->leaving; }

bool Game::has_ended() const { return session_->world.is_over(); }

Ending Game::ending() const { return {result_fields(*session_), write_dump(*session_)}; }

int Game::turns() const { return session_->world.turns; }

protocol::Fields Game::status() const {
  protocol::Fields fields = status_fields(*session_);
  fields.set("danger", session_->has_begun() && !has_ended() ? drama_of(view()) : 0);
  fields.set("ended", has_ended() ? 1 : 0);
  return fields;
}

protocol::Fields Game::options() const {
  return session_->guards_held_keys ? protocol::Fields()
                                    : protocol::Fields{{"held_key_guard", "off"}};
}

int Game::animation_frames() const { return 0; }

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

rules::View Game::view() const { return session_->view(); }

}  // namespace gloam::ui
