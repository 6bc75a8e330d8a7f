"""What an outlet adds to the news: links, markup, tags, datelines, bylines and credits.

The patterns apply to normalised text. Every repeat in them is bounded, so they take linear time.
"""

import re
from functools import cache

_MARKUP = r"</?(?:[abipu]|br|div|em|font|h\d|img|li|span|strong|ul)(?: [a-z-]{1,20}=[^<>]{0,500})? ?/?>|&[a-z]{2,6};"
_LINK = (
    r"(?:https?://|www\.|(?<![a-z.])[a-z]{1,20}\.(?:com?|cn|ly|gl|org|net)/)[!#-&*-~]+"
    r"|(?<![\w.])[\w.]{1,40}@[a-z\d-]{1,40}\.[a-z.]{2,20}"
)

_AGENCY = (
    r"(?:Reuters?|REUTERS?|AP|AFP|UPI|Xinhua|Bloomberg|CNN|BBC(?: News)?|CNBC|NPR|dpa|Kyodo|Yonhap|PTI|WSJ|FT|NYT|CGTN"
    r"|Al Jazeera|Politico|Axios|Forbes|TechCrunch|MarketWatch|Yahoo Finance|The (?:Economist|Independent|Telegraph))"
)
_PAPER = (
    r"(?:[A-Z][A-Za-z]{1,15}+ ){1,3}"
    r"(?:News|Times|Post|Journal|Daily|Press|Herald|Tribune|Guardian|Wire|Standard|Gazette|Observer|Chronicle|Globe)"
)
_PERSON = r"[A-Z][A-Za-z.'-]{0,20}(?: [A-Z][A-Za-z.'-]{0,20}){1,3}"
_FLAG = r"(?i:breaking(?: news)?|just in|urgent|exclusive|update[d ]?\d{0,2}|flash|alert|watch|live|video|refile)"
_ENGLISH_HEAD = (
    rf"(?:[A-Z][A-Za-z .,/'\d]{{0,50}}+)?\((?:{_AGENCY}|{_PAPER})\) ?[-—_:]{{1,2}}"
    r"|[A-Z]{4,15}(?:[ /][A-Z]{2,15}){0,2}(?:, [A-Z][A-Za-z.]{1,12}(?: \d\d?)?){0,2} (?:--?|—) (?=[A-Z\"][a-z ])"
    rf"|{_FLAG}(?::| ?[-|—])(?![a-z])|\[(?:{_FLAG}|{_AGENCY})\]|{_AGENCY}:|RT @\w{{1,30}}:?"
    rf"|B[Yy] {_PERSON}(?:(?:,| and) {_PERSON}){{0,3}}\.?$"
    rf"|(?:{_AGENCY}|{_PAPER})\.?$"
    r"|\(?(?i:(?:additional )?(?:reporting|editing|writing|edited|written|compiled|photos?) by) [A-Z].{0,200}$"
    r"|(?i:source|photo|image|credit|editor|author): .{1,50}$|(?:Copyright|©) ?(?:\(c\) |© )?\d{4}.{0,100}$"
    r"|(?i:all rights reserved|read more|click here(?: [a-z ]{1,30})?|advertisement|ends)\W{0,3}(?=$|http)"
)
_ENGLISH_ANYWHERE = (
    rf"{_LINK}|\((?:{_AGENCY}|(?:Additional r|R)eporting by [^)]{{1,200}}|(?:Editing by|Source:) [^)]{{1,80}})\)"
    rf"| (?:--?|[—|]|via) ?(?:{_AGENCY}|{_PAPER}|@\w{{1,30}})\.?$"
    rf"|, (?:the )?(?:{_AGENCY}|{_PAPER}) report(?:ed|s)(?: (?:on )?[A-Z][a-z]{{2,5}}day)?\.?$"
    rf"|(?<=\w )<[A-Z.]{{1,9}}>|{_MARKUP}|#{_FLAG}\b"
)
# A hint rules out most sentences far sooner than its pattern can.
_ENGLISH_HINT = re.compile(r"[(<@|—&#/-](?<!\w-)(?<!\d/)")

_OUTLET = (
    r"\w{0,8}(?:新华社|通讯社|[新通透联]社|(?:[日晚时早周晨商]|新京|青年|证券|都市|(?<!绩)快)报|新闻|财经|电视台|广播"
    r"|客户端|央视|总台|在线|[^\W联电上全]网|路透|彭博|澎湃|财新|界面|36氪|金十数据|华尔街见闻)(?i:app)?"
)
# Any other word before a tag may be the subject, as in 上海最新.
_TAG = (
    r"(?:[今每]日|[早午晚]间|财经|新闻|实时|市场|重要|紧急|高清|现场|持续|独家|最新|突发)?"
    r"(?:快讯|简讯|快报|突发|独家|重磅|最新(?:消息|动态)?|关注|转发|转载|扩散|速看|视频|组?图|直播|要闻|头条|热点"
    r"|刚刚|滚动|更新)"
)
_ROLE = r"(?:记者|编辑|责编|作者|来源|通讯员|实习生|摄影|校对|审核|监制|制片人|主编|编译|供图|撰稿|原标题)"
_CHINESE_HEAD = (
    rf"{_OUTLET}(?:\w{{0,6}} ?\d\d?月\d\d?日)? ?(?:电|讯|消息)(?= |[(:,])(?: ?\([^)]{{1,30}}\))?|本报讯"
    rf"|(?:据|根据){_OUTLET}(?:\d\d?月)?(?:\d\d?日)?(?:报道|消息)|(?:{_TAG}|{_OUTLET}) ?[:|丨!]"
    rf"|\w{{0,6}}{_ROLE} ?[:|丨/][\w 、/:|丨]{{1,30}}$(?<!\w{{9}})"
    rf"|\w{{0,6}}{_ROLE}(?: \w{{2,4}}){{1,4}}$|[文图]/\w{{2,4}}$"
    r"|(?:点击[查进链阅观下上图]|戳[链视图我]|扫码[关查]|长按[识二]|关注更多|欢迎关注|[△▲↑]图|转载请|版权所有).{0,30}$"
    r"|(?:查看|阅读)?(?:详情|原文|全文)(?:链接|请?见)?:? ?(?=http|$)"
    r"|(?:据|转发微博 ?//)?@\w{2,12}(?: ?[:,]|$)"
)
_CHINESE_ANYWHERE = (
    rf"{_LINK}|[(【\[](?:[^()【】]{{0,12}}{_ROLE}[^()【】]{{0,30}}|{_OUTLET}(?:报道|讯)?|{_TAG}|完)[)】\]]"
    rf"|#(?:{_TAG}|{_OUTLET})#|(?<=.)\[[^\W\d]{{1,3}}\](?![^ \[])|网页链接|{_MARKUP}"
    rf"|(?:——?|--| -|[|丨_]) ?{_OUTLET}$|(?<= )(?:责任)?{_ROLE}:[\w 、]{{1,16}}$"
)
_CHINESE_HINT = re.compile(r"[(【\[#—|丨_@:w链<&-](?:(?<![:w-])|(?<=:)(?://|\w{1,8}$)|(?<=w)ww|(?<=[ -]-))")
_CHINESE_HEAD_HINT = re.compile(r"[:|丨!/ 电讯据息点戳扫按注图载版@详文]")


def blank_english(text: str) -> str:
    """The text with spaces in place of what its outlet added, so that offsets still hold."""
    head, anywhere = _patterns(_ENGLISH_HEAD, _ENGLISH_ANYWHERE)
    if found := head.match(text):
        text = _blank(found) + text[found.end() :]
    return anywhere.sub(_blank, text) if _ENGLISH_HINT.search(text) or "www." in text or " report" in text else text


def blank_chinese(text: str) -> str:
    head, anywhere = _patterns(_CHINESE_HEAD, _CHINESE_ANYWHERE)
    if _CHINESE_HEAD_HINT.search(text, 0, 20) and (found := head.match(text)):
        text = _blank(found) + text[found.end() :]
    return anywhere.sub(_blank, text) if _CHINESE_HINT.search(text) else text


def _blank(found: re.Match[str]) -> str:
    return " " * len(found[0])


@cache
def _patterns(head: str, anywhere: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    return re.compile(head), re.compile(anywhere)
