#include "game/ui/words/messages.hpp"

#include "game/content/places/place.hpp"
#include "game/ui/words/names.hpp"
#include "game/ui/words/text.hpp"

namespace gloam::ui {
namespace {

using rules::Blow;
using rules::Event;
using rules::EventKind;
using rules::Who;

Message hit_message(const Event& event) {
  const auto blow = static_cast<Blow>(event.detail);
  if (event.subject == Who::player) {
    const char* pattern = blow == Blow::sneak   ? "You catch {} unawares for {}!"
                          : blow == Blow::flare ? "The light sears {} for {}."
                                                : "You hit {} for {}.";
    return {fill(pattern, {the(event.object), event.amount})};
  }
  const std::string_view usual =
      is_monster(event.subject) ? about(kind_of(event.subject)).verb : "hits";
  const std::string_view verb = blow == Blow::shot     ? "pelts"
                                : blow == Blow::crush  ? "crushes"
                                : blow == Blow::charge ? "charges into"
                                                       : usual;
  return {fill("{} {} you for {}.", {the(event.subject), verb, event.amount}), Tone::bad};
}

Message status_message(const Event& event) {
  const content::StatusKind& status = about(static_cast<content::Status>(event.detail));
  const bool mine = event.subject == Who::player;
  if (event.kind == EventKind::succumbed) {
    return {fill(mine ? "{} die {}." : "{} dies {}.", {the(event.subject), status.name}),
            Tone::bad};
  }
  const bool began = event.kind == EventKind::status_began;
  if (status.id == content::Status::doused) {
    return began ? Message{"Your lantern goes out!", Tone::warning}
                 : Message{"Your lantern catches again."};
  }
  if (!began) {
    return {fill("You are no longer {}.", {status.name}), Tone::quiet};
  }
  return {fill("{} {} {}.", {the(event.subject), mine ? "are" : "is", status.name}),
          mine && status.harmful ? Tone::warning : Tone::good};
}

Message item_message(const Event& event) {
  const std::string item = an_item(event.item, event.amount);
  switch (event.kind) {
    case EventKind::picked_up:
      if (event.item.category == content::Category::gold) {
        return {fill("You pocket {}.", {item}), Tone::quiet};
      }
      return {fill("You pick up {} ({}).", {item, std::string(1, slot_letter(event.detail))}),
              Tone::good};
    case EventKind::pack_full:
      return {fill("Your pack has no room for {}.", {item}), Tone::warning};
    case EventKind::dropped:
      return {fill("You drop {}.", {item})};
    case EventKind::wore:
      return {fill("You {} {}.",
                   {event.item.category == content::Category::weapon ? "wield" : "put on", item})};
    case EventKind::took_off:
      return {fill("You put away {}.", {item})};
    case EventKind::used:
      return {fill("You {} {}.",
                   {event.item.category == content::Category::potion ? "drink" : "read", item})};
    case EventKind::learned:
      return {fill("It was {}. {}", {item, item_description(event.item)}), Tone::good};
    default:
      return {fill("You now have {}.", {item}), Tone::good};
  }
}

Message bare_message(const Event& event) {
  const auto about_subject = [&](const char* pattern, Tone tone) {
    return Message{fill(pattern, {the(event.subject), the(event.object)}), tone};
  };
  const auto place = static_cast<content::Place>(event.detail);
  switch (event.kind) {
    case EventKind::arrived:
      return {std::string(about(place).feeling), Tone::story};
    case EventKind::returned:
      return {fill("You return to the {}.", {about(place).name})};
    case EventKind::grew:
      return {
          fill("The new depth hardens you: you are stronger, and gain {} health.", {event.amount}),
          Tone::good};
    case EventKind::met:
      return {fill("You see {}.", {a_monster(kind_of(event.subject))}), Tone::warning};
    case EventKind::noticed:
      return about_subject("{} notices you!", Tone::warning);
    case EventKind::hit:
      return hit_message(event);
    case EventKind::missed:
      return about_subject(event.subject == Who::player ? "{} miss {}." : "{} misses {}.",
                           Tone::quiet);
    case EventKind::passed_through:
      return about_subject("{} strike through {}: only in light can it be hurt.", Tone::warning);
    case EventKind::slew:
      return about_subject("{} dies.", Tone::good);
    case EventKind::succumbed:
    case EventKind::status_began:
    case EventKind::status_ended:
      return status_message(event);
    case EventKind::called:
      return about_subject("{} shouts an alarm!", Tone::warning);
    case EventKind::mended:
      return about_subject("{} mends {}.", Tone::warning);
    case EventKind::raised_weapon:
      return about_subject("{} winds up a crushing blow. Step aside!", Tone::bad);
    case EventKind::struck_ground:
      return about_subject("{} smashes the empty ground.", Tone::good);
    case EventKind::fell_asleep:
      return about_subject("{} falls asleep.", Tone::good);
    case EventKind::unmoved:
      return about_subject("{} is unmoved.", Tone::warning);
    case EventKind::veiled:
      return {"You veil your lantern."};
    case EventKind::unveiled:
      return {"You open your lantern."};
    case EventKind::lit_brazier:
      return {"You light the brazier.", Tone::good};
    case EventKind::ember_fell:
      return {"The ember rolls from its ribs. Take it!", Tone::story};
    case EventKind::took_ember:
      return {"You lift the ember. Far above, Lastlight will have a dawn.", Tone::story};
    case EventKind::time_short:
      return {"The ember is fading: this game will end in 5,000 turns.", Tone::bad};
    default:
      return item_message(event);
  }
}

}  // namespace

Message message_for(const Event& event) {
  Message message = bare_message(event);
  message.text = capitalised(std::move(message.text));
  if (event.repeats > 1) {
    message.text += fill(" (x{})", {event.repeats});
  }
  return message;
}

std::string detailed_message(const Event& event) {
  const std::string chance = event.chance > 0 ? fill(" [{}% to hit]", {event.chance}) : "";
  return fill("{}  {}{}", {right_aligned(event.turn, 6), message_for(event).text, chance});
}

}  // namespace gloam::ui
