#include "game/ui/panels/layout.hpp"
#include "game/ui/panels/notices.hpp"
#include "game/ui/words/text.hpp"

namespace gloam::ui::panels {
namespace {

using rules::Refusal;

struct Reason {
  Refusal refusal;
  std::string_view text;
  /// This action's key replaces "{}" in the text.
  Action remedy = Action::none;
};

constexpr auto reasons = std::to_array<Reason>({
    {Refusal::blocked, "Something is in the way."},
    {Refusal::held, "You are held fast, and cannot step away."},
    {Refusal::too_hot, "Nobody walks on lava."},
    {Refusal::no_target, "There is nothing to aim at there."},
    {Refusal::out_of_range, "That is out of range."},
    {Refusal::nothing_to_shut, "There is no open door or lit brazier there to shut."},
    {Refusal::nothing_to_dig, "There is no wall there to dig."},
    {Refusal::no_flame, "Lighting it takes an open, burning lantern."},
    {Refusal::no_lantern, "You are not carrying a lantern in your hand."},
    {Refusal::no_oil, "You have too little oil."},
    {Refusal::nobody_listens,
     "No enemy near you speaks a tongue that you know, and would still listen."},
    {Refusal::has_capstone, "You have a capstone already, and nobody can have two."},
    {Refusal::no_pick, "Digging takes a pick."},
    {Refusal::too_hard, "That will not yield to a pick."},
    {Refusal::no_digging_here, "Nobody may dig here."},
    {Refusal::no_launcher, "You have no sling or bow ready. {} wields one.", Action::wield},
    {Refusal::flask_empty, "Your flask is empty. It fills in any water."},
    {Refusal::nothing_here, "There is nothing here to pick up."},
    {Refusal::pack_full, "Your pack is full. Press {} to drop something.", Action::drop},
    {Refusal::no_such_item, "You have no such thing."},
    {Refusal::no_room, "There is no room for that here."},
    {Refusal::would_be_wasted, "It would do nothing for you now."},
    {Refusal::no_charges, "That wand is spent."},
    {Refusal::stuck, "A cursed thing clings to you, and is in the way."},
    {Refusal::untrained, "That takes a skill that you lack. {} shows the trees.", Action::skills},
    {Refusal::not_usable, "That cannot be used."},
    {Refusal::no_such_spell, "You know no such spell."},
    {Refusal::recharging, "That spell is still recharging, which it does while you stand still."},
    {Refusal::no_mana, "You have too little mana."},
    {Refusal::silenced, "You are silenced, and cannot say the words."},
    {Refusal::already_known, "You have that already."},
    {Refusal::needs_earlier_skill, "First learn a skill that leads to it."},
    {Refusal::too_few_points, "You have too few points. New floors and new foes earn more."},
    {Refusal::too_dear, "You cannot afford that."},
    {Refusal::sold_out, "There is no more of that to be had."},
    {Refusal::too_many_bounties, "The guild trusts nobody with more than three bounties."},
    {Refusal::already_possessed, "You are host to one of her brood already."},
    {Refusal::unworthy_gift, "The Weaver will not take that."},
    {Refusal::no_allies, "You have no allies to give orders to."},
    {Refusal::no_companion, "No companion stands beside you."},
    {Refusal::their_pack_full, "Their pack is full."},
    {Refusal::not_yet, "It is not yet your move."},
    {Refusal::no_stairs, "There are no stairs here."},
    {Refusal::no_way_back, "There is no going back that way."},
    {Refusal::way_sealed, "That way was sealed when the other was taken."},
    {Refusal::needs_ember, "Not without the ember."},
    {Refusal::round_not_over, "The round is not over yet."},
});

}  // namespace

std::string refusal_text(const Session& session, Refusal refusal) {
  for (const Reason& reason : reasons) {
    if (reason.refusal == refusal) {
      return reason.remedy == Action::none ? std::string(reason.text)
                                           : fill(reason.text, {key_hint(session, reason.remedy)});
    }
  }
  return "You cannot do that.";
}

}  // namespace gloam::ui::panels
