#include "game/ui/options/options.hpp"

namespace gloam::ui {
namespace {

constexpr SettingKind gear_setting(Setting id, std::string_view name, std::string_view label) {
  return {id,
          name,
          label,
          {"look", "always", "ignore"},
          "look: exploring walks to it, names it and stops. always: it is taken. ignore: exploring "
          "passes it by. A step always takes gear for an empty slot."};
}

constexpr SettingKind supply_setting(Setting id, std::string_view name, std::string_view label) {
  return {
      id, name, label, {"on", "off"}, "Whether a step picks these up, and exploring fetches them."};
}

constexpr auto setting_table = std::to_array<SettingKind>({
    {Setting::keys,
     "keys",
     "Keys",
     {"standard", "wasd", "arrows"},
     "standard: hjklyubn step. wasd: the eight keys round s step. arrows: no letter steps, and "
     "Shift with an arrow steps diagonally. The keypad works in all. A change drops your own "
     "bindings."},
    {Setting::bump_to_attack,
     "bump_to_attack",
     "Bump to attack",
     {"on", "off"},
     "Whether a step into an enemy strikes it. Without this, only the keys that fight do."},
    {Setting::automatic_aim,
     "automatic_aim",
     "Automatic aim",
     {"on", "off", "instant"},
     "on: the cursor starts on the best target, and the fight key shoots. off: it starts on you. "
     "instant: as on, and shots and the hotbar fire at once unless an ally is in the way."},
    {Setting::held_key_guard,
     "held_key_guard",
     "Guard against held keys",
     {"on", "off"},
     "When an enemy appears, your health falls to a half or a quarter, or a blow is about to land "
     "on "
     "you, the last key is refused until you press another."},
    {Setting::travel_exclusions,
     "travel_exclusions",
     "Travel exclusions",
     {"on", "off"},
     "Whether exploring and travel keep out of the patches that you exclude on the map."},
    {Setting::exploring_lantern,
     "exploring_lantern",
     "Lantern while exploring",
     {"as_it_is", "open", "veiled"},
     "Exploring can first open the lantern, to see further, or veil it, to go unnoticed."},
    gear_setting(Setting::pick_up_weapons, "pick_up_weapons", "Pick up weapons"),
    gear_setting(Setting::pick_up_launchers, "pick_up_launchers", "Pick up slings and bows"),
    gear_setting(Setting::pick_up_shields, "pick_up_shields", "Pick up shields"),
    gear_setting(Setting::pick_up_armour, "pick_up_armour", "Pick up armour"),
    gear_setting(Setting::pick_up_jewellery, "pick_up_jewellery", "Pick up jewellery"),
    gear_setting(Setting::pick_up_lanterns, "pick_up_lanterns", "Pick up lanterns"),
    supply_setting(Setting::pick_up_potions, "pick_up_potions", "Pick up potions"),
    supply_setting(Setting::pick_up_scrolls, "pick_up_scrolls", "Pick up scrolls"),
    supply_setting(Setting::pick_up_wands, "pick_up_wands", "Pick up wands"),
    supply_setting(Setting::pick_up_primers, "pick_up_primers", "Pick up primers"),
    supply_setting(Setting::pick_up_food, "pick_up_food", "Pick up food"),
    {Setting::animations,
     "animations",
     "Animations",
     {"on", "off"},
     "Whether shots and spells are shown in flight. They never delay a key."},
    {Setting::glyphs,
     "glyphs",
     "Characters",
     {"auto", "ascii", "unicode"},
     "auto follows your terminal. Choose ascii if walls and borders look broken."},
    {Setting::colours,
     "colours",
     "Colours",
     {"auto", "256", "16", "none"},
     "auto follows your terminal. Colour never carries a fact alone."},
    {Setting::dark_grey,
     "dark_grey",
     "Dark grey",
     {"grey", "blue", "white"},
     "A stand-in, for terminals on which dark grey cannot be seen."},
    {Setting::palette,
     "palette",
     "Palette",
     {"standard", "colour_blind"},
     "The second does not ask you to tell red from green."},
});

static_assert(content::is_in_order(setting_table));
static_assert(content::index(Setting::pick_up_food) - content::index(Setting::pick_up_weapons) ==
              content::index(content::Category::food));

constexpr std::string_view bindings_field = "bindings";

Setting pick_up_setting(content::Category category) {
  return static_cast<Setting>(content::index(Setting::pick_up_weapons) + content::index(category));
}

}  // namespace

const SettingKind& about(Setting setting) { return setting_table[content::index(setting)]; }

Options Options::from(const protocol::Fields& fields) {
  Options options;
  for (const SettingKind& setting : setting_table) {
    const std::string chosen = fields.text(setting.name);
    for (int value = 1; value < setting.values.size(); ++value) {
      if (setting.values[value] == chosen) {
        options.set(setting.id, value);
      }
    }
  }
  options.bindings.change(fields.text(bindings_field));
  return options;
}

protocol::Fields Options::to_fields() const {
  protocol::Fields fields;
  for (const SettingKind& setting : setting_table) {
    if (const int value = (*this)[setting.id]; value != 0) {
      fields.set(setting.name, setting.values[value]);
    }
  }
  const auto preset = static_cast<Preset>((*this)[Setting::keys]);
  if (bindings != Bindings(preset)) {
    fields.set(bindings_field, bindings.changes_from(preset));
  }
  return fields;
}

GearPickUp Options::pick_up_of(content::Category gear) const {
  return static_cast<GearPickUp>((*this)[pick_up_setting(gear)]);
}

std::uint16_t Options::gathered() const {
  unsigned bits = 0;
  for (const content::Category category : content::all<content::Category>) {
    const bool taken = is_gear(category)
                           ? pick_up_of(category) == GearPickUp::always
                           : category > content::Category::food || is_on(pick_up_setting(category));
    bits |= taken ? 1U << content::index(category) : 0U;
  }
  return static_cast<std::uint16_t>(bits);
}

void Options::set(Setting setting, int value) {
  values[content::index(setting)] = static_cast<std::uint8_t>(value);
  if (setting == Setting::keys) {
    bindings = Bindings(static_cast<Preset>(value));
  }
}

}  // namespace gloam::ui
