#include "daemon/lobby/frame/lobby_talk.hpp"

#include "daemon/base/system/text.hpp"

namespace gloam::daemon {

void LobbyTalk::hear(const sql::Notice& notice) {
  constexpr std::size_t most_lines = 100;
  if (notice.kind == sql::Notice::Kind::lobby_chat) {
    chat_.push_back({notice.subject, notice.text});
    if (chat_.size() > most_lines) {
      chat_.pop_front();
    }
  } else if (notice.kind == sql::Notice::Kind::news) {
    news_.push_front(sql::NewsItem::from(notice));
    news_.resize(std::min(news_.size(), most_lines));
    news_time_ = std::chrono::steady_clock::now();
  } else {
    const auto names_them = [&](const std::string& text) {
      return lower_case(text).find(lower_case(notice.subject)) != std::string::npos;
    };
    std::erase_if(chat_,
                  [&](const ChatLine& line) { return names_them(line.speaker + ' ' + line.text); });
    std::erase_if(news_, [&](const sql::NewsItem& item) { return names_them(item.text); });
  }
}

const sql::NewsItem* LobbyTalk::headline() const {
  const bool is_fresh = std::chrono::steady_clock::now() - news_time_ < std::chrono::minutes(15);
  return is_fresh && !news_.empty() ? &news_.front() : nullptr;
}

}  // namespace gloam::daemon
