// Run, jump and gather stars among bouncing bombs. Phaser 3 with arcade physics, sprites and sound.
import Phaser from 'phaser';

class Field extends Phaser.Scene {
  score = 0;

  preload() {
    this.load.image('star', 'assets/star.png');
    this.load.spritesheet('runner', 'assets/runner.png', { frameWidth: 32, frameHeight: 48 });
    this.load.audio('chime', 'assets/chime.wav');
  }

  create() {
    const ledges = this.physics.add.staticGroup();
    for (const [x, y, width] of [
      [400, 585, 800],
      [620, 430, 300],
      [140, 330, 280],
    ]) {
      ledges.add(this.add.rectangle(x, y, width, 30, 0x4a8f4a));
    }
    this.runner = this.physics.add.sprite(100, 500, 'runner').setCollideWorldBounds(true);
    const frames = this.anims.generateFrameNumbers('runner');
    this.anims.create({ key: 'run', frames, frameRate: 8, repeat: -1 });
    this.stars = this.physics.add.group({ bounceY: 0.5 });
    this.bombs = this.physics.add.group({ bounceX: 1, bounceY: 1, collideWorldBounds: true });
    this.label = this.add.text(16, 16, 'Score: 0', { fontSize: '32px' });
    this.cursors = this.input.keyboard.createCursorKeys();
    this.input.on('pointerdown', (pointer) => this.stars.create(pointer.x, 0, 'star'));

    this.physics.add.collider([this.runner, this.stars, this.bombs], ledges);
    this.physics.add.overlap(this.runner, this.stars, (_, star) => this.gather(star));
    this.physics.add.overlap(this.runner, this.bombs, () => {
      this.physics.pause();
      samerun.end();
    });
    this.time.addEvent({ delay: 400, loop: true, callback: () => this.scatter() });
  }

  scatter() {
    if (this.stars.countActive() < 16) this.stars.create(Phaser.Math.Between(20, 780), 0, 'star');
    if (Phaser.Math.RND.frac() > 0.02) return;
    this.bombs
      .create(700, 20, 'star')
      .setTint(0xff3030)
      .setVelocityX(Phaser.Math.Between(-200, 200));
  }

  gather(star) {
    star.destroy();
    // The bonus comes when the sound has ended, so the run depends on its length.
    this.sound
      .add('chime')
      .once('complete', () => this.gain(1))
      .play();
    this.gain(10);
  }

  gain(points) {
    this.label.setText(`Score: ${(this.score += points)}`);
    samerun.setScore(this.score);
  }

  update() {
    const direction = this.cursors.right.isDown - this.cursors.left.isDown;
    this.runner.setVelocityX(200 * direction).anims.play('run', true);
    if (this.cursors.up.isDown && this.runner.body.touching.down) this.runner.setVelocityY(-360);
  }
}

new Phaser.Game({
  type: Phaser.AUTO,
  backgroundColor: '#5a9bd4',
  scale: { mode: Phaser.Scale.FIT, autoCenter: Phaser.Scale.CENTER_BOTH, width: 800, height: 600 },
  physics: { default: 'arcade', arcade: { gravity: { y: 300 } } },
  scene: Field,
});
