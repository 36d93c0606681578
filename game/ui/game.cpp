#include "game/ui/game.hpp"

#include <stdexcept>

#include "game/protocol/log/party.hpp"
#include "game/ui/access/aside.hpp"
#include "game/ui/access/clicks.hpp"
#include "game/ui/access/narration.hpp"
#include "game/ui/drawing/animation.hpp"
#include "game/ui/drawing/screens.hpp"
#include "game/ui/input/events.hpp"
#include "game/ui/party/party_words.hpp"
#include "game/ui/party/presence.hpp"
#include "game/ui/party/time_outs.hpp"
#include "game/ui/records/drama.hpp"
#include "game/ui/records/dump.hpp"
#include "game/ui/records/last_map.hpp"
#include "game/ui/records/party_records.hpp"
#include "game/ui/records/peril.hpp"
#include "game/ui/records/results.hpp"

namespace gloam::ui {
namespace {

bool takes_parties(const content::ModeKind& mode) { return mode.id != content::Mode::tutorial; }

std::unique_ptr<Session> new_session(const protocol::Setup& setup) {
  for (const content::Mode mode : content::all<content::Mode>) {
    const content::ModeKind& kind = about(mode);
    for (int size = 1; size <= (takes_parties(kind) ? rules::most_members : 1); ++size) {
      if (setup.mode ==
          (size == 1 ? std::string(kind.name) : protocol::party_mode(kind.name, size))) {
        return std::make_unique<Session>(setup, mode, size);
      }
    }
  }
  throw std::invalid_argument("unknown mode: " + setup.mode);
}

}  // namespace

std::vector<std::string> party_modes() {
  std::vector<std::string> names;
  for (const content::Mode mode : content::all<content::Mode>) {
    if (takes_parties(about(mode))) {
      names.emplace_back(about(mode).name);
    }
  }
  return names;
}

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

Game::Game(const protocol::Setup& setup) : session_(new_session(setup)) {}

Game::Game(const Game& other) : session_(std::make_unique<Session>(*other.session_)) {}
Game::Game(Game&& other) noexcept = default;
Game& Game::operator=(const Game& other) { return *this = Game(other); }
Game& Game::operator=(Game&& other) noexcept = default;
Game::~Game() = default;

void Game::apply(const protocol::Event& event) { apply_event(*session_, event); }

bool Game::wants_to_leave(int seat) const { return session_->member(seat).leaving; }

int Game::party_size() const { return session_->world.party_size(); }

Wait Game::wait(int seat) const {
  const AsMember member(*session_, seat);
  return wait_of(*session_);
}

void Game::look_through(int seat) { session_->switch_to(seat); }

bool Game::has_ended() const { return session_->world.is_over(); }

Ending Game::ending() const {
  const AsMember spokesman(*session_, spokesman_of(session_->world));
  protocol::Fields result = result_fields(*session_);
  add_party_figures(result, *session_);
  return {result, write_dump(*session_)};
}

std::optional<protocol::Screen> Game::last_map() const {
  const AsMember first(*session_, 0);
  return session_->has_begun() ? std::optional(draw_last_map(view())) : std::nullopt;
}

int Game::turns() const { return turns_of(session_->world); }

protocol::Fields Game::status(std::optional<int> seat) const {
  const AsMember member(*session_, seat.value_or(spokesman_of(session_->world)));
  protocol::Fields fields = status_fields(*session_);
  add_party_figures(fields, *session_);
  fields.set("danger", session_->has_begun() && !has_ended() ? drama_of(view()) : 0);
  fields.set("ended", has_ended() ? 1 : 0);
  return fields;
}

protocol::Fields Game::options(int seat) const {
  return session_->member(seat).options.to_fields();
}

int Game::animation_frames(int seat) const {
  const AsMember member(*session_, seat);
  return ui::animation_frames(*session_);
}

std::vector<protocol::Fields> Game::take_milestones() { return take_new_milestones(*session_); }

protocol::Bytes32 Game::hash() const { return session_->hash(); }

void Game::draw(protocol::Screen& screen, Viewport& viewport, const Extras& extras) const {
  const AsMember member(*session_, extras.seat);
  if (const int eyes = eyes_of(*session_); eyes != extras.seat) {
    Extras watching = extras;
    watching.is_onlooker = true;
    watching.prompt = party_prompt(*session_);
    const AsMember watched(*session_, eyes);
    draw_session(*session_, screen, viewport, watching);
  } else {
    draw_session(*session_, screen, viewport, extras);
  }
}

Touch Game::touch(protocol::Size size, Viewport viewport, const Extras& extras,
                  std::optional<protocol::Position> click) const {
  const AsMember member(*session_, extras.seat);
  protocol::Screen screen(size);
  Controls controls;
  draw_session(*session_, screen, viewport, extras, &controls);
  return {click && !has_ended() ? keys_for_click(*session_, controls, *click)
                                : std::vector<protocol::Key>(),
          aside_of(*session_, controls, screen)};
}

protocol::Narration Game::narrate(Heard& heard, int seat) const {
  const AsMember member(*session_, seat);
  return ui::narrate(*session_, heard);
}

rules::View Game::view() const { return session_->view(); }

const rules::World* Game::ended_world() const { return has_ended() ? &session_->world : nullptr; }

bool Game::is_in_peril() const {
  bool is_anybody = false;
  as_each(session_->world, session_->world.standing(),
          [&] { is_anybody = is_anybody || ui::is_in_peril(session_->world); });
  return is_anybody;
}

int Game::members_dead() const {
  return static_cast<int>(std::ranges::count_if(
      session_->world.party,
      [](const rules::Character& member) { return member.fate.outcome == rules::Outcome::died; }));
}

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
