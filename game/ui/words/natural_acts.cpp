#include "game/ui/words/natural_acts.hpp"

#include "game/content/magic/spell_id.hpp"

namespace gloam::ui {
namespace {

using content::Spell;

struct NaturalAct {
  Spell spell;
  std::string_view text;
};

constexpr auto natural_acts = std::to_array<NaturalAct>({
    {Spell::fire_breath, "{subject} breathes fire!"},
    {Spell::frost_breath, "{subject} breathes frost!"},
    {Spell::venom_spit, "{subject} spits venom."},
    {Spell::web_spit, "{subject} spits a web."},
    {Spell::gust, "{subject} blows a great gust."},
    {Spell::spore_cloud, "{subject} shakes out a cloud of spores."},
    {Spell::hook, "{subject} hauls at its prey."},
    {Spell::cave_in, "{subject} brings the roof down!"},
    {Spell::arc, "{subject} throws off an arc of lightning."},
    {Spell::changeling_step, "{subject} trades places with its prey."},
    {Spell::glare, "{subject} glares."},
    {Spell::dead_air, "The air goes dead round {subject}."},
    {Spell::knell, "{subject} tolls."},
    {Spell::call_rats, "{subject} squeals for its rats."},
    {Spell::hatch, "{whose} eggs hatch."},
    {Spell::stoke, "{subject} fans the cinders into life."},
    {Spell::spore_burst, "{subject} bursts in a cloud of spores!"},
    {Spell::flame_burst, "{subject} bursts into flame!"},
    {Spell::frost_burst, "{subject} bursts in a flurry of frost!"},
    {Spell::rot_burst, "{subject} bursts, and the stench is poison!"},
    {Spell::shard_burst, "{subject} flies into shards!"},
    {Spell::last_flash, "{subject} goes out with a flash!"},
    {Spell::last_gasp, "{subject} gives one last gasp."},
    {Spell::spill, "{subject} spills all over the floor!"},
    {Spell::brood_burst, "{subject} splits, and its brood pours out!"},
});

}  // namespace

std::string_view natural_act_text(const rules::Event& cast) {
  if (!is_monster(cast.subject)) {
    return "";
  }
  const content::MonsterKind& kind = about(kind_of(cast.subject));
  for (const NaturalAct& act : natural_acts) {
    if (rules::byte(act.spell) == cast.detail && (!kind.language || kind.last_act == act.spell)) {
      return act.text;
    }
  }
  return "";
}

}  // namespace gloam::ui
