<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom" xml:lang="{{ site.language }}">
<title>{{ site.title }} · {{ parent.title }}</title>
<id>{{ id_base_url }}{{ path }}</id>
<link rel="self" href="{{ site.base_url }}{{ path }}"/>
<link href="{{ site.base_url }}{{ parent.page }}"/>
<author><name>{{ site.title }}</name></author>
<updated>{{ days[0].name if days else "1970-01-01" }}T00:00:00Z</updated>
{% for day in days %}
<entry>
<title>{{ day.heading }}</title>
<id>{{ id_base_url }}{{ day.page }}</id>
<link href="{{ site.base_url }}{{ day.page }}"/>
<updated>{{ day.name }}T00:00:00Z</updated>
<summary>{{ _("Shikaku, %(size)s. Grade: %(grade)s.", size=day.puzzle.board.size, grade=names.grade(day.puzzle.grade)) }}</summary>
</entry>
{% endfor %}
</feed>
