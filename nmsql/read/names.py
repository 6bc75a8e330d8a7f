"""The names by which columns are recognised."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from nmsql.read.options import ROLES, Options

# Best first, spelled as `key` gives them. Names that often mean something else are left out on purpose: a `label`
# may be a sentiment, a `category` would keep reprints apart, a `uid` is a user, and `序号` restarts in every export.
_SYNONYMS = {
    "text": "text content body fulltext 正文 内容 內容 文本 全文 内文 內文 新闻内容 新聞內容 正文内容 文章内容 微博正文"
    " 微博内容 articlebody articletext bodytext contenttext contentrendered article sentence 句子 message summary"
    " 摘要 abstract description",
    "id": "id _id guid uuid docid docno documentid articleid newsid itemid postid tweetid idstr 编号 編號"
    " 文章id 新闻id 微博id 文档id 文章编号 新闻编号",
    "time": "time published pubdate publishedat publishtime publishedtime publishdate publisheddate pubtime"
    " datepublished publicationdate 发布时间 發布時間 發佈時間 发表时间 發表時間 发布日期 發布日期 發佈日期 datetime"
    " timestamp 时间 時間 日期时间 date 日期 createdat created createtime 创建时间 updated updatedat 更新时间",
    "topic": "topic topicid topicname 主题 主題 话题 話題 专题 專題",
    "title": "title headline titlerendered 标题 標題 题目 題目 新闻标题 新聞標題 文章标题",
    "source": "source sourcename infosource outlet publisher 来源 來源 新闻来源 新聞來源 信息来源 文章来源 媒体 媒體"
    " 媒体名称 出处",
    "url": "url link sourceurl articleurl weburl permalink 链接 連結 鏈接 网址 網址 原文链接 文章链接",
    "label": "novel isnovel 新颖 新穎 是否新颖 是否新穎",
    "group": "",
}
SYNONYMS = {role: tuple(names.split()) for role, names in _SYNONYMS.items()}
_ROLE_OF = {name: role for role, names in SYNONYMS.items() for name in names}


@lru_cache(maxsize=4096)
def key(name: str) -> str:
    """A name without its case, width, spaces and punctuation. `_id` stays apart from `id`: exports have both."""
    name = unicodedata.normalize("NFKC", name).strip().casefold()
    # MongoDB's exports wrap a value in its type, as in `time.$date`.
    bare = re.sub(r"\.\$\w+|[\W_]", "", name)
    return f"_{bare}" if name.startswith("_id") else bare or name


def role_of(name: str, options: Options) -> str | None:
    """The role that a column of this name could have."""
    for role in ROLES:
        if (given := getattr(options, role)) and key(given) == key(name):
            return role
    return _ROLE_OF.get(key(name))


def candidates(role: str, names: Iterable[str]) -> list[str]:
    """The columns whose names suit the role, best first."""
    suited = [name for name in names if _ROLE_OF.get(key(name)) == role]
    return sorted(suited, key=lambda name: (SYNONYMS[role].index(key(name)), name != key(name)))
