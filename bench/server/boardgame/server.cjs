// boardgame.io at its lightest: in memory, a game that only counts, and no undo history.
const { Server } = require('boardgame.io/server');

const game = {
  name: 'count',
  disableUndo: true,
  setup: () => ({ count: 0 }),
  moves: {
    add: ({ G }) => {
      G.count++;
    },
  },
};

const server = Server({ games: [game], origins: false }).app.listen(0, '127.0.0.1', () => {
  console.log(`http://127.0.0.1:${server.address().port}`);
});
