"""Small inputs in the formats that take more than a line to write."""

import io

import pyarrow.parquet
import xlsxwriter

RSS = """<?xml version="1.0" encoding="UTF-8"?>
<rss version="2.0"><channel><title>财经快讯</title>
<item><guid isPermaLink="false">n1</guid><title>央行降息</title><link>http://news.test/1</link>
<pubDate>Sat, 01 Mar 2025 17:00:00 +0800</pubDate>
<description><![CDATA[<p>央行宣布<b>降息</b>25个基点 &amp; more</p><script>x()</script>
<p>第二段 &lt;item&gt;<item></p>]]></description></item>
<!-- <item> -->
<item><guid isPermaLink="false">n2</guid><title>Only a title</title></item>
</channel></rss>
"""
ATOM = """<feed xmlns="http://www.w3.org/2005/Atom"><title>Wire</title>
<entry><id>a1</id><updated>2025-03-01T09:00:00Z</updated><summary>Short</summary>
<content type="html">&lt;i&gt;Full&lt;/i&gt; story</content></entry>
<entry><id>a2</id><published>2025-03-01T10:00:00+01:00</published><summary type="text">1 &lt;b&gt; 2</summary></entry>
</feed>
"""


def workbook(**sheets):
    data = io.BytesIO()
    settings = {"in_memory": True, "default_date_format": "yyyy-mm-dd hh:mm", "strings_to_formulas": False}
    with xlsxwriter.Workbook(data, settings) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return data.getvalue()


def parquet(table):
    data = io.BytesIO()
    pyarrow.parquet.write_table(table, data, compression="zstd")
    return data.getvalue()
