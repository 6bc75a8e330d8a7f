<?xml version="1.0" encoding="utf-8"?>
{% set published = visit.edition.facts.published %}
<feed xmlns="http://www.w3.org/2005/Atom">
  <id>{{ urn(topic.topic) if topic else urn() }}</id>
  <title>What is new: {{ topic.topic if topic else visit.name }}</title>
  <updated>{{ published|iso }}</updated>
  <author><name>{{ visit.name }}</name></author>
  <generator>nmsql</generator>
  <link rel="self" href="{{ visit.origin }}{{ visit.here() }}"/>
  <link rel="alternate" type="text/html" href="{{ visit.origin }}{{ visit.link('topic', topic=topic.topic) if topic else visit.link('news') }}"/>
  {% for entry in entries %}
  {% set item = entry.item %}
  <entry xml:lang="{{ item.text|language }}">
    <id>{{ urn(item.topic, item.id) }}</id>
    <title>{{ item.title if item.title and item.id == item.document_id else item|opening(120)|marked }}</title>
    <updated>{{ (item.time or published)|iso }}</updated>
    {% if item.source %}<author><name>{{ item.source }}</name></author>{% endif %}
    <category term="{{ item.topic }}"/>
    <link rel="alternate" type="text/html" href="{{ visit.origin }}{{ visit.item_link(item) }}"/>
    {% if item.url|web_address %}<link rel="via" href="{{ item.url|web_address }}"/>{% endif %}
    <summary>{{ entry.excerpt|map(attribute="text")|join }}</summary>
  </entry>
  {% endfor %}
</feed>
