#include "game/protocol/log/setup.hpp"

namespace gloam::protocol {

Seed random_seed() { return {.world = random_bytes32(), .action = random_bytes32()}; }

Seed seed_from_text(std::string_view text) {
  return {.world = digest_parts({"gloam world key", text}),
          .action = digest_parts({"gloam action key", text})};
}

Commitments commit_to(const Setup& setup) {
  const Bytes32 world = digest_parts({"gloam world commitment", view(setup.seed.world)});
  const Bytes32 action =
      digest_parts({"gloam action commitment", view(setup.seed.action), view(world),
                    std::to_string(setup.id), setup.player, setup.mode, setup.ruleset});
  return {.world = to_hex(world), .action = to_hex(action)};
}

Fields to_fields(const Setup& setup) {
  return {{"id", std::to_string(setup.id)},
          {"player", setup.player},
          {"mode", setup.mode},
          {"ruleset", setup.ruleset},
          {"world_key", to_hex(setup.seed.world)},
          {"action_key", to_hex(setup.seed.action)},
          {"seed_text", setup.seed_text}};
}

Setup setup_from(const Fields& fields) {
  return {.id = fields.number("id"),
          .player = fields.text("player"),
          .mode = fields.text("mode"),
          .ruleset = fields.text("ruleset"),
          .seed = {.world = to_bytes32(from_hex(fields.text("world_key"))),
                   .action = to_bytes32(from_hex(fields.text("action_key")))},
          .seed_text = fields.text("seed_text")};
}

}  // namespace gloam::protocol
