#include "tests/game/support/party_scene.hpp"

#include "game/rules/senses/awareness.hpp"
#include "game/rules/turns/play.hpp"
#include "game/ui/input/events.hpp"
#include "game/ui/party/time_outs.hpp"

namespace gloam::testing {

void PartyScene::press_at(int seat, std::string_view keys) {
  for (const char key : keys) {
    send(seat, protocol::EventKind::key, code(protocol::key_of(key)));
  }
}

void PartyScene::send(int seat, protocol::EventKind kind, std::uint64_t value) {
  ui::apply_event(session, {.kind = kind, .value = value, .seat = rules::byte(seat)});
}

void PartyScene::time_out(int seat) {
  send(seat, protocol::EventKind::time_out, wait_at(seat).number);
}

void PartyScene::set_on(int seat, int index) {
  const rules::Viewpoint prey(world, seat);
  alert(world, world.party_size() + index);
  run_time(world);
}

void PartyScene::make_harmless(int index) {
  rules::Actor& monster = foe(index);
  monster.attributes.add(content::Attribute::health, 20'000);
  monster.health = monster[content::Attribute::health];
  for (int seat = 0; seat < world.party_size(); ++seat) {
    world.party[seat].attributes.add(content::Attribute::stamina,
                                     20'000 - body(seat)[content::Attribute::stamina]);
    body(seat).attributes = world.party[seat].attributes;
    body(seat).stamina = body(seat)[content::Attribute::stamina];
  }
}

ui::Wait PartyScene::wait_at(int seat) {
  const ui::AsMember member(session, seat);
  return wait_of(session);
}

std::string PartyScene::screen_at(int seat) {
  const ui::AsMember member(session, seat);
  return screen();
}

}  // namespace gloam::testing
