# Model-written tasks on peewee: two for each API.

- id: peewee-best-posts
  environment: peewee
  api: peewee.Load
  difficulty: easy
  release: "4.1.1"
  release_date: 2026-06-28
  description: >-
    Store in `result` the list of all authors by name, each with `posts` already fetched and holding only their `top`
    most liked posts, best first. Peewee's declarative eager loading can apply such a limit to each parent in SQL: use
    it, and write no window function yourself.
  context: |
    import peewee

    db = peewee.SqliteDatabase(":memory:")

    class Author(db.Model):
        name = peewee.TextField()

    class Post(db.Model):
        author = peewee.ForeignKeyField(Author, backref="posts")
        likes = peewee.IntegerField()

    db.create_tables([Author, Post])
    for name, counts in {"bo": [3, 9, 5], "ann": [4], "cy": []}.items():
        author = Author.create(name=name)
        for likes in counts:
            Post.create(author=author, likes=likes)

    top = 2
  reference: |
    best = peewee.Load(Author.posts, Post.select().order_by(Post.likes.desc()), per_parent=top)
    result = list(Author.select().order_by(Author.name).with_related(best))
  observe: |
    [(author.name, [post.likes for post in author.posts]) for author in result]
  scenarios:
    - given: top = 1
    - given: top = 5

- id: peewee-weekly-digest
  environment: peewee
  api: peewee.Load
  difficulty: medium
  release: "4.1.1"
  release_date: 2026-06-28
  description: >-
    Define `digest(minimum, each)`. Return a dict from each author's name to the likes of their newest `each` posts that
    have at least `minimum` likes, newest (highest id) first. Leave out authors with none. Use Peewee's declarative
    eager loading, which can apply such a limit to each parent in SQL, and write no window function yourself.
  context: |
    import peewee

    db = peewee.SqliteDatabase(":memory:")

    class Author(db.Model):
        name = peewee.TextField()

    class Post(db.Model):
        author = peewee.ForeignKeyField(Author, backref="posts")
        likes = peewee.IntegerField()

    db.create_tables([Author, Post])
    for name, counts in {"bo": [3, 9, 5], "ann": [4], "cy": []}.items():
        author = Author.create(name=name)
        for likes in counts:
            Post.create(author=author, likes=likes)
  reference: |
    def digest(minimum, each):
        posts = Post.select().where(Post.likes >= minimum).order_by(Post.id.desc())
        authors = Author.select().with_related(peewee.Load(Author.posts, posts, per_parent=each))
        return {author.name: [post.likes for post in author.posts] for author in authors if author.posts}
  observe: digest(3, 2)
  scenarios:
    - observe: digest(4, 5)
    - observe: digest(6, 1)
